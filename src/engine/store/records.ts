import type { Folder } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { timeOrderedId } from '../text/hash';
import type { Database } from './database';
import { indexRecord, removeRecord, type StoredRecord } from './history';

/** Facts that change no page, such as chat turns, costs and waiting proposals: one file each, never rewritten. */
export class Records {
  constructor(
    private readonly folder: Folder,
    private readonly db: Database,
    private readonly now: () => Date,
  ) {}

  async add<Data>(kind: string, data: Data): Promise<StoredRecord<Data>> {
    const at = this.now();
    const record = { id: timeOrderedId(at), kind, at: at.toISOString(), data };
    await this.folder.write(`${LAYOUT.records}/${record.id}.json`, JSON.stringify(record));
    indexRecord(this.db, record);
    return record;
  }

  /** Oldest first. */
  list<Data>(kind: string): StoredRecord<Data>[] {
    return this.db
      .all<StoredRecord<string>>('SELECT * FROM records WHERE kind = ? ORDER BY at, id', kind)
      .map((record) => ({ ...record, data: JSON.parse(record.data) as Data }));
  }

  async remove(id: string): Promise<void> {
    await this.folder.remove(`${LAYOUT.records}/${id}.json`);
    removeRecord(this.db, id);
  }
}
