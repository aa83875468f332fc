/** The two ways to take a compile back: undoing a change, and removing a source. */
import { removedPathOf, undoChange } from '../changes/undo';
import { Workspace } from '../changes/workspace';
import { IbidError } from '../errors';
import { LAYOUT } from '../folder/layout';
import { baseName } from '../folder/paths';
import { calloutsOf, setApart } from '../markdown/callouts';
import type { Citation } from '../markdown/citations';
import { type Claim, type Page, parsePage } from '../markdown/page';
import { addEvidence, addParagraphs, type NewClaim, type NewParagraph } from '../markdown/page-edits';
import { groupBy, unique } from '../collections';
import type { Database } from '../store/database';
import type { Edit, StoredChange } from '../store/history';
import { claimsCiting, findClaim } from '../store/queries';
import { findSource } from '../store/sources';
import { reviseEvidence } from '../trust/revise';
import type { Wiki } from '../wiki';
import { finishPages } from './finish';
import { subtractSource } from './subtract';

const keyOf = (claim: Claim, { source, quote }: Citation): string => `${claim.id}\n${source}\n${quote}`;

function citationsByKey({ claims }: Page): Map<string, Citation> {
  return new Map(claims.flatMap((claim) => claim.citations.map((citation) => [keyOf(claim, citation), citation])));
}

async function revertPage(wiki: Wiki, workspace: Workspace, edit: Edit): Promise<void> {
  const [before, after] = [parsePage(edit.path, edit.before ?? ''), parsePage(edit.path, edit.after ?? '')];
  const [had, got] = [citationsByKey(before), citationsByKey(after)];
  // The page may since have been renamed or merged, or its claims moved by hand.
  const homes = unique(after.claims.flatMap(({ id }) => findClaim(wiki.db, id)?.page ?? []));
  const path = (await workspace.text(edit.path)) === null ? (homes[0] ?? edit.path) : edit.path;
  for (const home of unique([path, ...homes])) {
    await reviseEvidence(wiki.db, workspace, home, (citation, claim) => {
      const key = keyOf(claim, citation);
      if (!got.has(key)) return citation;
      return had.get(key)?.version === citation.version ? citation : had.get(key);
    });
  }

  const current = await workspace.page(path);
  const has = citationsByKey(current);
  const lost = before.claims
    .map((claim) => ({
      claim,
      evidence: claim.citations.filter(
        (citation) => !got.has(keyOf(claim, citation)) && !has.has(keyOf(claim, citation)),
      ),
    }))
    .filter(({ evidence }) => evidence.length > 0);
  if (lost.length === 0) return;
  const gone = lost.filter(
    ({ claim }) => !current.claims.some(({ id }) => id === claim.id) && !current.text.includes(claim.markdown),
  );
  const paragraphs = [...groupBy(gone, ({ claim }) => claim.block).values()].map((group): NewParagraph => ({
    heading: group[0]!.claim.section,
    claims: group.map(({ claim: { id, markdown, isBlock }, evidence }): NewClaim => ({
      id,
      markdown,
      evidence,
      form: isBlock ? 'block' : 'sentence',
    })),
  }));
  await workspace.editPage(path, (page) => page.text || before.text.slice(0, before.frontmatter.end));
  await workspace.editPage(path, (page) =>
    addEvidence(page, new Map(lost.map(({ claim, evidence }) => [claim.id, evidence]))),
  );
  await workspace.editPage(path, (page) => addParagraphs(page, paragraphs));

  const stillApart = new Set(calloutsOf(after).flatMap(({ claims }) => claims.map(({ id }) => id)));
  for (const { kind, claims } of calloutsOf(before)) {
    const ids = claims.map(({ id }) => id);
    if (!ids.every((id) => stillApart.has(id))) await workspace.editPage(path, (page) => setApart(page, kind, ids));
  }
}

/** A source that an undo takes away may have been compiled again since, and that evidence goes with it. */
async function subtractLaterCompiles(db: Database, workspace: Workspace, steps: StoredChange[]): Promise<void> {
  const added = steps.flatMap(({ events }) => events.flatMap((event) => (event.type === 'kept' ? event.source : [])));
  for (const source of unique(added)) {
    const remaining = db.column<string>(
      `SELECT type FROM live_events WHERE source = ? AND +type IN ('kept', 'compiled', 'removed')
         AND change NOT IN (SELECT value FROM json_each(?)) ORDER BY position`,
      source,
      JSON.stringify(steps.map(({ id }) => id)),
    );
    const sinceRemoval = remaining.slice(remaining.lastIndexOf('removed') + 1);
    if (sinceRemoval.length === 0 || sinceRemoval.includes('kept')) continue;
    await subtractSource(db, workspace, source);
    workspace.events.push({ type: 'removed', source });
  }
}

export function undo(wiki: Wiki, change: string, actor: string): Promise<string> {
  return undoChange(wiki, change, actor, async (workspace, edits, steps) => {
    for (const edit of edits) await revertPage(wiki, workspace, edit);
    await subtractLaterCompiles(wiki.db, workspace, steps);
    await finishPages(wiki, workspace);
  });
}

async function subtract(wiki: Wiki, workspace: Workspace, path: string): Promise<void> {
  if (!findSource(wiki.db, path)) throw new IbidError('not_found', `${path} is not a source of this wiki.`);
  await subtractSource(wiki.db, workspace, path);
  await finishPages(wiki, workspace);
}

/** Subtracts a source's evidence. An original under `sources/` moves to `.ibid/removed/`; one elsewhere stays. */
export function removeSource(wiki: Wiki, path: string, actor: string): Promise<string> {
  return wiki.writer.change({ reason: `Remove ${baseName(path)}`, actor }, async (workspace) => {
    await subtract(wiki, workspace, path);
    const original = path.startsWith(`${LAYOUT.sources}/`) && (await wiki.folder.read(path));
    if (original) workspace.moves.push({ from: path, to: await removedPathOf(path, original) });
    workspace.events.push({ type: 'removed', source: path });
  });
}

export interface RemovalPreview {
  edits: Edit[];
  claimsLost: number;
  /** Claims that cite it and have other evidence, or are in the user's words. */
  claimsKept: number;
  pagesDeleted: string[];
}

/** What `removeSource` would do. */
export async function previewRemoval(wiki: Wiki, path: string): Promise<RemovalPreview> {
  const workspace = new Workspace(wiki.folder);
  await subtract(wiki, workspace, path);
  const citing = claimsCiting(wiki.db, path);
  let claimsKept = 0;
  for (const { id, page, text } of citing) {
    const after = await workspace.page(page);
    if (after.claims.some((claim) => claim.id === id) || after.text.includes(text)) claimsKept++;
  }
  const { edits } = workspace.toChange({ reason: '', actor: '' });
  return { edits, claimsLost: citing.length - claimsKept, claimsKept, pagesDeleted: workspace.deleted };
}
