/** Makes files that appear in `sources/`, and sources that change on disk, searchable. It writes to the cache alone, and calls no model. */
import { failureOf } from '../errors';
import { baseName, isMarkdown } from '../folder/paths';
import { indexSource } from '../store/documents';
import type { Wiki } from '../wiki';
import { readOriginal } from './read-original';

/** Not added yet, or no longer the bytes that were last kept. */
const IS_UNKEPT = `(hash IS NULL OR hash != (SELECT data ->> 'hash' FROM live_events
  WHERE type = 'kept' AND source = originals.path ORDER BY position DESC LIMIT 1))`;
const WAITING = `SELECT path, stamp, hash FROM originals WHERE ${IS_UNKEPT}
  AND NOT EXISTS (SELECT 1 FROM documents d WHERE d.path = originals.path AND d.stamp = 'unadded ' || originals.stamp)
  AND NOT EXISTS (SELECT 1 FROM refused WHERE refused.path = originals.path AND refused.stamp = originals.stamp)`;

const passes = new WeakMap<Wiki, () => Promise<void>>();

async function indexWaiting(wiki: Wiki, closing: AbortSignal): Promise<void> {
  const { db } = wiki;
  for (const { path, stamp, hash } of closing.aborted
    ? []
    : db.all<{ path: string; stamp: string; hash: string | null }>(WAITING)) {
    // Notes and data files that are no sources are the indexer's.
    if (!hash && (isMarkdown(path) || db.one('SELECT 1 FROM documents WHERE path = ?', path))) continue;
    let update: () => void;
    try {
      const file = await wiki.folder.read(path);
      if (!file) continue;
      const original = await readOriginal(wiki, file, baseName(path), { ocr: 'off', signal: closing });
      update = () => indexSource(db, path, original.facts.title, original, `unadded ${stamp}`);
    } catch (error) {
      update = () => db.run('INSERT OR REPLACE INTO refused VALUES (?, ?, ?)', path, stamp, failureOf(error).message);
    }
    if (closing.aborted) return;
    // It may have been added, changed or deleted meanwhile.
    if (!db.one(`SELECT 1 FROM originals WHERE path = ? AND stamp = ? AND ${IS_UNKEPT}`, path, stamp)) continue;
    db.transaction(update);
    wiki.notify({ type: 'changed' });
  }
}

export function start(wiki: Wiki, closing: AbortSignal): void {
  let current = Promise.resolve();
  let next: Promise<void> | undefined;
  // Calls that come during a pass share the one after it.
  const pass = (): Promise<void> =>
    (next ??= current =
      current
        .then(() => {
          next = undefined;
          return indexWaiting(wiki, closing);
        })
        .catch((error: unknown) => wiki.notify({ type: 'problem', ...failureOf(error) })));
  passes.set(wiki, pass);
  let seen: number | undefined;
  const follow = (): void => {
    const revision = wiki.db.revisions.of('originals', 'history', 'kept', 'removed');
    if (revision !== seen) void pass();
    seen = revision;
  };
  wiki.listen(follow);
  follow();
}

/** Resolves once every file that the last scan found is indexed or refused. */
export async function unaddedIndexed(wiki: Wiki): Promise<void> {
  await passes.get(wiki)?.();
}
