import type { Database as SqliteDatabase, PreparedStatement } from '@sqlite.org/sqlite-wasm';
import { IbidError } from '../errors';
import { Revisions } from './revisions';

export type SqlValue = string | number | boolean | null | undefined | Uint8Array;

/** Numbered SQL files, applied in order. `user_version` is how many have been. */
const MIGRATIONS = Object.entries(
  import.meta.glob<string>('./migrations/*.sql', { query: '?raw', import: 'default', eager: true }),
)
  .sort(([a], [b]) => a.localeCompare(b))
  .map(([, sql]) => sql);

/** A wiki's SQLite cache, migrated, with statements prepared once. */
export class Database {
  private readonly statements = new Map<string, PreparedStatement>();
  private depth = 0;
  readonly revisions = new Revisions();

  constructor(private readonly sqlite: SqliteDatabase) {
    sqlite.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      PRAGMA foreign_keys = ON; PRAGMA cache_size = -32768; PRAGMA temp_store = MEMORY`);
    const applied = Number(sqlite.selectValue('PRAGMA user_version'));
    if (applied > MIGRATIONS.length) {
      throw new IbidError('newer_version', 'A newer Ibid has opened this wiki in this browser. Reload to update.');
    }
    for (const [index, sql] of MIGRATIONS.entries()) {
      if (index >= applied) this.transaction(() => sqlite.exec(`${sql}; PRAGMA user_version = ${index + 1}`));
    }
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.map(sql, values, (row: Row) => row);
  }

  /** Only one row is held at a time. `read` must not run the same statement. */
  map<Row, Result>(sql: string, values: SqlValue[], read: (row: Row) => Result): Result[] {
    let names: string[] | undefined;
    return this.rows(sql, values, (statement) => {
      const row: Record<string, unknown> = {};
      for (const [index, name] of (names ??= statement.getColumnNames()).entries()) row[name] = statement.get(index);
      return read(row as Row);
    });
  }

  private rows<Row>(sql: string, values: SqlValue[], read: (statement: PreparedStatement) => Row): Row[] {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.sqlite.prepare(sql)));
    try {
      if (values.length > 0)
        statement.bind(values.map((value) => (typeof value === 'boolean' ? +value : (value ?? null))));
      const rows: Row[] = [];
      while (statement.step()) rows.push(read(statement));
      statement.reset();
      return rows;
    } catch (error) {
      // A statement that failed repeats its error when it is reset, so it is not used again.
      this.statements.delete(sql);
      statement.finalize();
      throw error;
    }
  }

  one<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: SqlValue[]): Value[] {
    return this.rows(sql, values, (statement) => statement.get(0) as Value);
  }

  value<Value>(sql: string, ...values: SqlValue[]): Value | undefined {
    return this.column<Value>(sql, ...values)[0];
  }

  /** The value of a `json_group_array` query. Thousands of rows leave SQLite far faster as one string. */
  array<Value>(sql: string, ...values: SqlValue[]): Value[] {
    return JSON.parse(this.value<string>(sql, ...values) ?? '[]') as Value[];
  }

  run(sql: string, ...values: SqlValue[]): void {
    this.all(sql, ...values);
  }

  /** Runs an INSERT and returns the new row's id. */
  insert(sql: string, ...values: SqlValue[]): number {
    this.run(sql, ...values);
    return this.value<number>('SELECT last_insert_rowid()')!;
  }

  /** Like `insert`, for thousands of rows: the values cross into SQLite as one JSON text, and not one by one. */
  addRow(table: string, ...values: Exclude<SqlValue, Uint8Array>[]): number {
    const columns = values.map((_value, at) => `?1 ->> ${at}`).join();
    const wellFormed = values.map((value) => (typeof value === 'string' ? value.toWellFormed() : value));
    return this.insert(`INSERT INTO ${table} VALUES (${columns})`, JSON.stringify(wellFormed));
  }

  /** An inner transaction joins the outer one. */
  transaction<T>(work: () => T): T {
    this.depth++;
    try {
      return this.depth > 1 ? work() : this.sqlite.transaction(work);
    } catch (error) {
      this.revisions.raiseAll();
      throw error;
    } finally {
      this.depth--;
    }
  }

  /** A value of this browser's own, kept as JSON. */
  getState<T>(key: string): T | undefined {
    const json = this.value<string>('SELECT value FROM state WHERE key = ?', key);
    return json === undefined ? undefined : (JSON.parse(json) as T);
  }

  setState(key: string, value: unknown): void {
    if (value === undefined) this.run('DELETE FROM state WHERE key = ?', key);
    else this.run('INSERT OR REPLACE INTO state VALUES (?, ?)', key, JSON.stringify(value));
  }

  close(): void {
    this.statements.clear();
    this.sqlite.close();
  }
}
