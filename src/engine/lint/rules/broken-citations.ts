/** Markers with no citation line, and citations whose source does not hold their quote. */
import { recordEvidence } from '../../changes/new-claims';
import { maxBy, unique } from '../../collections';
import { hasCode } from '../../errors';
import { baseName, isMarkdown } from '../../folder/paths';
import { claimOfLabel, type Evidence } from '../../markdown/citations';
import { damagedCitations } from '../../markdown/flaws';
import { removeCitations, replaceCitations, withCitations } from '../../markdown/page-edits';
import { lineRemovals } from '../../markdown/splice';
import { SourceReading } from '../../sources/source-reading';
import { liveEvents } from '../../store/events';
import { findClaim, findDocument } from '../../store/queries';
import { memoised } from '../../store/revisions';
import { readSourceText } from '../../store/source-text';
import { findSource, textOfVersion } from '../../store/sources';
import { shareIn, termsOf } from '../../text/analyser';
import { foldSpace } from '../../text/words';
import { faultsOf, reviseEvidence } from '../../trust/revise';
import type { Wiki } from '../../wiki';
import { excerptOf, type Fault, type Fix, type Scope } from '../finding';

interface Broken {
  page: string;
  label: string;
  /** Absent where the citation line is. */
  source?: string;
  quote?: string;
}

const MIN_OVERLAP = 0.7;

function remembering<Value>(load: (key: string) => Promise<Value>): (key: string) => Promise<Value | undefined> {
  const unlessMissing = (error: unknown): undefined => {
    if (!hasCode(error, 'text_missing')) throw error;
  };
  return memoised((key) => load(key).catch(unlessMissing));
}

/** Looks for the quote as it stands, then as history has it, then for a sentence that supports the claim. */
async function findAgain(
  { db }: Wiki,
  broken: Broken,
  readingOf: (source: string) => Promise<SourceReading | undefined>,
): Promise<Evidence | undefined> {
  const claim = findClaim(db, claimOfLabel(broken.label));
  const others = claim?.evidence.filter(({ label }) => label !== broken.label) ?? [];
  const recorded = liveEvents(db, 'cited', { claim: claimOfLabel(broken.label) }).toReversed();
  const leads = [broken, ...recorded].filter(
    (lead) => !others.some(({ source, quote }) => source === lead.source && quote === lead.quote),
  );
  for (const { source, quote } of leads) {
    const reading = source ? await readingOf(source) : undefined;
    const run = quote && reading?.runsOf(quote)[0];
    if (run) return reading!.cite(run)[0];
  }
  const terms = termsOf(claim?.text ?? '');
  for (const source of unique(leads.flatMap((lead) => lead.source ?? []))) {
    const reading = await readingOf(source);
    const supporting = reading?.sentences
      .filter(({ text }) => shareIn(terms, termsOf(text)) >= MIN_OVERLAP)
      .filter(({ quote }) => faultsOf(claim!.text, [{ source, quote }], claim!.pageTitle).length === 0);
    const best = maxBy(supporting ?? [], ({ text }) => -text.length);
    if (best) return reading!.cite([best])[0];
  }
  return undefined;
}

function fixOf({ db }: Wiki, { page: path, label }: Broken, found: Evidence | undefined): Fix {
  if (!found) {
    return {
      label: 'Remove the citation',
      async apply(workspace) {
        await reviseEvidence(db, workspace, path, (citation) => (citation.label === label ? undefined : citation));
        await workspace.editPage(path, (page) => removeCitations(page, new Set([label])));
      },
    };
  }
  return {
    label: 'Find the quote again',
    async apply(workspace) {
      const old = (await workspace.page(path)).citations.get(label);
      await workspace.editPage(path, (page) => {
        if (old) return replaceCitations(page, [{ ...found, label }]);
        const damaged = damagedCitations(page).get(label);
        if (!page.text.includes(`[^${label}]`)) return page.text;
        return withCitations(page, lineRemovals(page.text, damaged ? [damaged] : []), [{ ...found, label }]);
      });
      if (old) recordEvidence(workspace, 'uncited', claimOfLabel(label), [old]);
      recordEvidence(workspace, 'cited', claimOfLabel(label), [found]);
    },
  };
}

export async function brokenCitations({ wiki, page, within, sources }: Scope): Promise<Fault[]> {
  const { db, folder } = wiki;
  const textOf = remembering(async (id) => foldSpace((await readSourceText(folder, id)).text));
  const noteAt = remembering(async (path) => foldSpace((await (await folder.read(path))?.text()) ?? ''));
  const readingOf = remembering(async (path) => {
    const source = findSource(db, path);
    return source && new SourceReading(source, await readSourceText(folder, source.text));
  });
  const faults: Fault[] = [];
  const report = async (broken: Broken, cause: string, message: string, canRemove: boolean): Promise<void> => {
    const found = await findAgain(wiki, broken, readingOf);
    const { label, source } = broken;
    const fix = found || canRemove ? fixOf(wiki, broken, found) : undefined;
    faults.push({
      rule: 'broken-citation',
      page: broken.page,
      subject: label,
      claim: claimOfLabel(label),
      source,
      cause,
      message,
      fix,
    });
  };

  for (const broken of db.all<Broken>(
    `SELECT d.path AS page, f.subject AS label FROM flaws f JOIN documents d ON d.id = f.document
     WHERE f.rule = 'broken-citation' AND ${within}`,
    page,
  )) {
    const message = `The citation line of [^${broken.label}] is missing or damaged.`;
    await report(broken, 'The citation line is missing', message, !!findClaim(db, claimOfLabel(broken.label)));
  }

  // Ibid copied a quote that history records from the text itself, so only the others need looking up.
  const doubtful = db.all<Required<Broken> & { version: string }>(
    `SELECT d.path AS page, e.label, e.source, e.quote, e.version
     FROM documents d JOIN claims c ON c.document = d.id JOIN evidence e ON e.claim = c.row
     WHERE ${within} AND (e.source NOT IN (SELECT value FROM json_each(?2)) OR NOT EXISTS (
       SELECT 1 FROM events v WHERE v.claim = c.id AND +v.type = 'cited' AND +v.source = e.source AND v.data ->> 'quote' = e.quote))`,
    page,
    JSON.stringify([...sources.keys()]),
  );
  for (const broken of doubtful) {
    const { source: path, quote, version } = broken;
    const source = sources.get(path);
    const isNote = !source && isMarkdown(path) && !!findDocument(db, path);
    if (!source && !isNote) {
      // Its file may only not have been added or synced yet, and then the claim must not go.
      const isRemoved = liveEvents(db, 'removed', { source: path }).length > 0;
      await report(
        broken,
        `${path} is not a source`,
        `[^${broken.label}] cites ${path}, which is not a source of this wiki.`,
        isRemoved,
      );
      continue;
    }
    const id =
      source && (source.text.startsWith(version) ? source.text : (textOfVersion(db, path, version) ?? source.text));
    const text = id ? await textOf(id) : await noteAt(path);
    if (text === undefined || text.includes(quote)) continue;
    await report(broken, `${path} lacks the quote`, `${baseName(path)} does not hold ${excerptOf(quote)}.`, true);
  }
  return faults;
}
