import type { Workspace } from '../changes/workspace';
import { type Chunk, chunksOf } from '../sources/chunks';
import type { Sentence } from '../sources/sentences';
import type { SourceReading } from '../sources/source-reading';
import { suppressions, writingOf } from '../store/authorship';
import type { Database } from '../store/database';
import { claimsCiting, findClaim } from '../store/queries';
import type { Source } from '../store/sources';
import { pagesCiting } from '../trust/lifecycle';
import { type Fate, reviseEvidence } from '../trust/revise';
import { conflictsOf } from '../trust/standing';
import { openWarnings } from '../trust/warnings';
import type { Wiki } from '../wiki';
import { anchorOf, readSource } from '../revise/anchors';

/** A source, set against what the wiki has taken from it so far. */
export interface Material {
  source: Source;
  reading: SourceReading;
  chunks: Chunk[];
  /** The chunks that no earlier compile has read. */
  unread: Chunk[];
  /** Sentences that a claim rests on already, or whose claim the user deleted. */
  taken: Set<Sentence>;
  /** The ids of claims that this compile takes this source's evidence from. */
  leaving: Set<string>;
  /** The ids of Ibid's claims that are written again although their quotes may survive. */
  rewritten: Set<string>;
}

/** Claims that the user has ruled on, and quotations that a review warns of. A new id would shed the verdict. */
function claimsUnderVerdict(db: Database): Set<string> {
  const ruledOn = conflictsOf(db).flatMap(({ type, claim, rival }) => (type === 'resolved' ? [claim, rival] : []));
  const warnedOf = openWarnings(db).filter(
    ({ claim }) => !writingOf(db, claim, findClaim(db, claim)!.wording)?.restated,
  );
  return new Set([...ruledOn, ...warnedOf.map(({ claim }) => claim)]);
}

/** With `afresh`, all that Ibid wrote from the source is written again, but for claims under a verdict. */
export async function materialOf(wiki: Wiki, source: Source, afresh: boolean): Promise<Material> {
  const reading = await readSource(wiki, source);
  const taken = new Set(suppressions(wiki.db, source.path).flatMap(({ quote }) => reading.runsOf(quote).flat()));
  const leaving = new Set<string>();
  const rewritten = new Set<string>();
  const spared = afresh ? claimsUnderVerdict(wiki.db) : undefined;
  for (const claim of claimsCiting(wiki.db, source.path)) {
    const isIbids = !!writingOf(wiki.db, claim.id, claim.wording);
    if (spared && isIbids && !spared.has(claim.id)) rewritten.add(claim.id);
    for (const citation of claim.evidence.filter((evidence) => evidence.source === source.path)) {
      const anchor = rewritten.has(claim.id) ? undefined : anchorOf(reading, claim, citation, isIbids);
      if (anchor) for (const sentence of anchor) taken.add(sentence);
      else leaving.add(claim.id);
    }
  }
  const chunks = chunksOf(reading.sentences);
  const read = new Set(afresh ? [] : source.compiled?.chunks.filter((chunk) => !chunk.unread).map(({ key }) => key));
  return { source, reading, chunks, unread: chunks.filter(({ key }) => !read.has(key)), taken, leaving, rewritten };
}

/** Points the quotes that survive in a source's new version at their new place, and retires the rest. */
export async function reanchor(
  db: Database,
  workspace: Workspace,
  { source, reading, rewritten }: Material,
): Promise<void> {
  const fate: Fate = (citation, claim, isIbids) => {
    if (citation.source !== source.path) return citation;
    if (isIbids && rewritten.has(claim.id)) return undefined;
    if (source.text.startsWith(citation.version)) return citation;
    const anchor = anchorOf(reading, claim, citation, isIbids);
    return anchor && { ...reading.cite(anchor)[0]!, label: citation.label };
  };
  for (const path of pagesCiting(db, source.path)) {
    await reviseEvidence(db, workspace, path, fate);
    await workspace.touch(path);
  }
}
