/** Joins the engine's parts into one wiki. Nothing is read or started here. */
import { refreshRouting } from '../ask/routing-file';
import { Writer } from '../changes/writer';
import { refreshGeneratedPages } from '../revise/generated-pages';
import type { Folder } from '../folder/folder';
import { JobQueue } from '../jobs/queue';
import { Ledger } from '../models/ledger';
import { Models } from '../models/models';
import { Search } from '../search/search';
import { Vectors } from '../search/vectors';
import type { Database } from '../store/database';
import { Indexer } from '../store/indexer';
import { guarded } from '../store/read-only';
import { Records } from '../store/records';
import type { Notice, Wiki } from '../wiki';
import { JOB_HANDLERS } from './extensions';
import type { Session } from './session';
import { callOperation } from './table';

export function wireWiki(session: Session, unguarded: Folder, db: Database, onCommit: () => void): Wiki {
  const { host, settings, approvals } = session;
  const folder = guarded(unguarded);
  const { now, extract, embedded } = host;
  const listeners = new Set<(notice: Notice) => void>();
  const notify = (notice: Notice): void => {
    host.notify(notice);
    for (const listener of listeners) listener(notice);
  };
  const indexer = new Indexer(folder, db, () => notify({ type: 'changed' }));
  const records = new Records(folder, db, now);
  const models = new Models(settings, embedded, db, new Ledger(db, records, now));
  const vectors = new Vectors(db, { ...host, models, onProgress: () => notify({ type: 'vectors' }) });
  const afterCommit = async (): Promise<void> => {
    await refreshGeneratedPages(wiki);
    await refreshRouting(wiki);
    onCommit();
    notify({ type: 'changed' });
  };
  const wiki: Wiki = {
    folder,
    db,
    indexer,
    records,
    writer: new Writer({ folder, db, indexer, records, now, afterCommit }),
    jobs: new JobQueue(db, (kind) => (input, job) => JOB_HANDLERS.get(kind)!(wiki, input, job), notify),
    models,
    search: new Search(db, vectors),
    extract,
    now,
    notify,
    listen: (listener) => void listeners.add(listener),
    approvals,
    preferences: host.preferences,
    call: (name, args, actor) => callOperation(name, args, { session, actor }),
  };
  return wiki;
}
