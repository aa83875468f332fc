/** The one irreversible operation: it scrubs a text from everything that Ibid has written or cached. */
import pLimit from 'p-limit';
import { IbidError } from '../errors';
import { type Folder, updateText } from '../folder/folder';
import { LAYOUT } from '../folder/layout';
import { baseName, stemOf } from '../folder/paths';
import { everyFileUnder } from '../folder/walk';
import type { Database } from '../store/database';
import { removeChange, removeRecord } from '../store/history';
import { dropUnusedTerms } from '../store/vocabulary';
import { foldSpace } from '../text/words';
import type { Wiki } from '../wiki';

export interface PurgeReport {
  /** The files that were rewritten, or in a dry run would be. */
  scrubbed: string[];
  /** Originals, exports and files that Ibid cannot edit. They hold it still. */
  remaining: string[];
  /** Compressed exports, which Ibid does not look into. */
  unsearched: string[];
}

const SHORTEST = 6;
const PARALLEL_READS = 8;
const MASK = '█';
/** What holds history together. None of it is ever a user's text. */
const STRUCTURE = new Set(
  'id at type kind actor claim rival winner hash key version undoes completes fingerprint'.split(' '),
);
const IS_HASH = /^[0-9a-f]{16}$/;

/** Matches it as it is, escaped for Markdown or JSON any number of times, and broken over lines. */
function patternOf(secret: string): RegExp {
  const escaped = foldSpace(secret).replace(/[ -/:-@[-`{-~]/g, (mark) =>
    mark === ' ' ? '(?:\\s|\\\\n)+' : `\\\\{0,8}\\x${mark.charCodeAt(0).toString(16)}`,
  );
  return new RegExp(escaped, 'g');
}

function scrubbedJson(json: string, scrub: (text: string) => string): string {
  const visit = (key: string, value: unknown): unknown =>
    typeof value === 'string' && !STRUCTURE.has(key) && !(key === 'text' && IS_HASH.test(value)) ? scrub(value) : value;
  try {
    return JSON.stringify(JSON.parse(json), visit);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return scrub(json);
  }
}

async function pathsUnder(folder: Folder, directory: string): Promise<string[]> {
  return (await everyFileUnder(folder, directory)).map(({ path }) => path);
}

/** Rows that are deleted stay in the database's free pages, its text indexes and its log until these are rewritten. */
function scrubCache(db: Database, pattern: RegExp, scrub: (text: string) => string): void {
  for (const [table, key, column] of [
    ['state', 'key', 'value'],
    ['runs', 'id', 'data'],
    ['jobs', 'id', 'input'],
    ['jobs', 'id', 'failure'],
  ]) {
    for (const row of db.all<{ id: string; json: string | null }>(
      `SELECT ${key} AS id, ${column} AS json FROM ${table}`,
    ))
      if (row.json?.match(pattern))
        db.run(`UPDATE ${table} SET ${column} = ? WHERE ${key} = ?`, scrubbedJson(row.json, scrub), row.id);
  }
  for (const { key, text } of db.all<{ key: string; text: string }>('SELECT * FROM replies'))
    if (text.match(pattern)) db.run('DELETE FROM replies WHERE key = ?', key);
  db.run('DELETE FROM vectors WHERE id NOT IN (SELECT vector FROM embedded)');
  for (const index of db.column<string>(`SELECT name FROM sqlite_schema WHERE sql LIKE '%USING fts5 (%'`))
    db.run(`INSERT INTO ${index} (${index}) VALUES ('optimize')`);
  dropUnusedTerms(db);
  db.run('VACUUM');
  db.run('PRAGMA wal_checkpoint(TRUNCATE)');
}

async function scrubFolder(wiki: Wiki, secret: string, isDryRun: boolean): Promise<PurgeReport> {
  const { db, folder, indexer } = wiki;
  const pattern = patternOf(secret);
  const scrub = (text: string): string => text.replace(pattern, foldSpace(secret).replace(/\S/g, MASK));
  // Blocks and locators are offsets into an extracted text, so its length must not change.
  const scrubInPlace = (text: string): string => text.replace(pattern, (match) => match.replace(/\S/g, MASK));
  const named = db
    .column<string>('SELECT path FROM documents UNION SELECT path FROM originals')
    .find((path) => path.match(pattern));
  if (named)
    throw new IbidError('invalid_arguments', `It is in the name of ${named}. Rename or remove that file first.`);

  const kept = db.all<{ source: string; text: string }>(
    `SELECT source, data ->> 'text' AS text FROM events WHERE type = 'kept'`,
  );
  const originals = new Set([
    ...db.column<string>('SELECT path FROM originals'),
    ...(await pathsUnder(folder, LAYOUT.removed)),
  ]);
  const notes = db
    .column<string>(`SELECT path FROM documents WHERE kind != 'source'`)
    .filter((path) => !originals.has(path));
  const own = (await pathsUnder(folder, '.ibid')).filter((path) => /\.(json|md)$/.test(path) && !originals.has(path));
  const exports = await pathsUnder(folder, 'exports');
  const report: PurgeReport = {
    scrubbed: [],
    remaining: [],
    unsearched: exports.filter((path) => /\.(zip|apkg)$/.test(path)),
  };

  const exported = new Set(exports);
  const matches = await pLimit(PARALLEL_READS).map([...own, ...notes, ...originals, ...exports], async (path) => {
    const file = await folder.read(path);
    const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(await file?.arrayBuffer());
    return text.match(pattern) ? [{ path, isUtf8: new Blob([text]).size === file!.size }] : [];
  });
  for (const { path, isUtf8 } of matches.flat()) {
    if (originals.has(path) || exported.has(path) || !isUtf8) {
      report.remaining.push(path);
      continue;
    }
    report.scrubbed.push(path);
    if (isDryRun) continue;
    const isHistory = path.startsWith('.ibid/') && path.endsWith('.json');
    const clean = (current: string): string =>
      isHistory ? scrubbedJson(current, path.startsWith(LAYOUT.text) ? scrubInPlace : scrub) : scrub(current);
    await updateText(folder, path, (current) => current && clean(current));
    if (path.startsWith(LAYOUT.changes)) removeChange(db, stemOf(path));
    if (path.startsWith(LAYOUT.records)) removeRecord(db, stemOf(path));
  }

  // A PDF or a Word file does not show its text in its bytes, but its extracted text does.
  const holders = [
    ...kept.filter(({ text }) => report.scrubbed.includes(`${LAYOUT.text}/${text}.json`)).map(({ source }) => source),
    ...db
      .all<{ path: string; text: string }>(
        `SELECT path, (SELECT group_concat(text, ' ') FROM passages WHERE document = d.id) AS text FROM documents d WHERE kind = 'source'`,
      )
      .flatMap(({ path, text }) => (text?.match(pattern) ? path : [])),
  ];
  const isHolder = (path: string): boolean =>
    holders.some(
      (source) => source === path || (path.startsWith(LAYOUT.removed) && baseName(source) === baseName(path)),
    );
  report.remaining = [...new Set([...report.remaining, ...[...originals].filter(isHolder)])];
  if (isDryRun) return report;

  indexer.committing = undefined;
  await indexer.scanHistory();
  const retitled = db.column<string>(`SELECT path FROM documents WHERE kind = 'source' AND instr(title, ?)`, secret);
  for (const source of [...holders, ...retitled]) db.run(`UPDATE documents SET stamp = '' WHERE path = ?`, source);
  await indexer.refresh([...report.scrubbed, ...holders, ...retitled]);
  scrubCache(db, pattern, scrub);
  wiki.notify({ type: 'changed' });
  return report;
}

export function purge(wiki: Wiki, secret: string, isDryRun: boolean): Promise<PurgeReport> {
  if (foldSpace(secret).length < SHORTEST)
    throw new IbidError('invalid_arguments', `Give at least ${SHORTEST} characters: fewer would match other text too.`);
  return wiki.writer.exclusively(() => scrubFolder(wiki, secret, isDryRun));
}
