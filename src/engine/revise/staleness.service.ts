/** Marks pages stale when a source changes or goes, and active again when it returns. */
import { failureOf } from '../errors';
import { plural } from '../text/words';
import { pagesOutOfStep } from '../trust/lifecycle';
import type { Wiki } from '../wiki';
import { revisePages } from './finish';

/** Long enough for an editor that saves by deleting and renaming. */
const QUIET_MS = 1500;

export async function markStalePages(wiki: Wiki): Promise<void> {
  const count = pagesOutOfStep(wiki.db).length;
  if (count === 0) return;
  await revisePages(
    wiki,
    { reason: `Follow changed sources on ${plural(count, 'page')}`, actor: 'ibid' },
    async (workspace) => {
      for (const path of pagesOutOfStep(wiki.db)) await workspace.touch(path);
    },
  );
}

/** It waits for a change after the first scan, since opening a folder writes nothing. */
export function start(wiki: Wiki, closing: AbortSignal): void {
  const originals = (): number => wiki.db.revisions.of('originals');
  let seen = originals();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const check = (): void => {
    // A compile that is under way brings its pages up to date itself.
    if (wiki.jobs.list().some(({ state }) => state === 'queued' || state === 'running')) return;
    const [before, now] = [seen, (seen = originals())];
    if (before === now) return;
    markStalePages(wiki).catch((error: unknown) => wiki.notify({ type: 'problem', ...failureOf(error) }));
  };
  wiki.listen(({ type }) => {
    if (closing.aborted || (type !== 'changed' && type !== 'jobs')) return;
    clearTimeout(timer);
    timer = setTimeout(check, QUIET_MS);
  });
  closing.addEventListener('abort', () => clearTimeout(timer));
}
