import { unique } from '../../collections';
import { estimateCompile } from '../../compile/estimate';
import { keepInPlace } from '../../keep/keep';
import { findDocument } from '../../store/queries';
import { findSource, isOutdated, listSources, type Source } from '../../store/sources';
import { plural } from '../../text/words';
import { pagesCiting, setStatus } from '../../trust/lifecycle';
import type { Wiki } from '../../wiki';
import { revise } from '../revise';
import { findingsOn } from '../findings';
import { compileSources } from '../ingest';
import { ACTOR, defineWorkflow, inOneStep, type Request, type Step, type Target } from '../workflow';

interface StaleSource extends Target {
  /** Absent for a page that is marked stale although its sources are unchanged. */
  source?: string;
  pages: string[];
}

const isBehind = (source: Source): boolean => !!source.compiled && isOutdated(source);

async function finalState(wiki: Wiki, path: string): Promise<string> {
  const page = findDocument(wiki.db, path);
  if (!page) return `- ${path} is gone: its sources no longer say anything on it`;
  return `- ${page.title} is ${page.status ?? 'a note'}, with ${plural((await findingsOn(wiki, path)).length, 'lint finding')}`;
}

function find({ db }: Wiki, { page }: Request): StaleSource[] {
  const behind = listSources(db)
    .filter(isBehind)
    .map(({ path }) => ({ source: path, pages: pagesCiting(db, path) }))
    .map((stale) => ({ ...stale, title: `${stale.source} (${plural(stale.pages.length, 'page')})` }));
  const covered = new Set(behind.flatMap(({ pages }) => pages));
  const marked = db
    .all<{ path: string; title: string }>(`SELECT path, title FROM documents WHERE kind = 'page' AND status = 'stale'`)
    .filter(({ path }) => !covered.has(path))
    .map(({ path, title }) => ({ pages: [path], title: `${title} (its sources are unchanged)` }));
  return [...behind, ...marked].filter(({ pages }) => (page ? pages.includes(page) : pages.length > 0));
}

async function reingest(step: Step<StaleSource>): Promise<string> {
  const { source: path, pages } = step.target;
  if (!path) {
    const why = 'Its sources have not changed, so there is nothing to compile.';
    await revise(step, `Lift the stale mark of ${pages[0]}`, why, (workspace) =>
      setStatus(workspace, pages[0]!, 'auto', why),
    );
    return why;
  }
  await compileSources(step, [
    await step.keep((wiki) => keepInPlace(wiki, path, { actor: ACTOR, signal: step.signal })),
  ]);
  return `${path} is compiled.`;
}

export const workflow = defineWorkflow<StaleSource>({
  title: 'Re-ingest stale pages',
  description: 'Compiles again each source that has changed since its pages were written, then lints those pages.',
  consent: 'The new text of each source is extracted and stored.',
  phrases:
    /(?:re-?ingest|re-?compile|refresh|update|fix) (?:the |all |my |any |\d+ )*(?:stale|outdated|changed)(?: pages?| sources?| ones)?|re-?(?:ingest|compile) (?<page>.+)/,
  find,
  // The new text is not extracted yet, so the whole of the old one stands in for it.
  estimate: (wiki, targets) =>
    estimateCompile(
      wiki,
      targets.flatMap(({ source }) => (source ? findSource(wiki.db, source)! : [])),
      true,
    ),
  approaches: [inOneStep('re-ingest', reingest)],
  remaining({ db }, target) {
    if (!target.source)
      return findDocument(db, target.pages[0]!)?.status === 'stale' ? ['It is still marked stale.'] : [];
    const source = findSource(db, target.source);
    if (source?.state === 'missing') return ['Put the file back, or remove the source to subtract its evidence.'];
    return source && isBehind(source) ? ['Its pages still rest on the older version.'] : [];
  },
  report: (wiki, _request, targets) =>
    Promise.all(unique(targets.flatMap(({ pages }) => pages)).map((path) => finalState(wiki, path))),
});
