/** What becomes of a source's evidence when the source is removed or changes. */
import type { Workspace } from '../changes/workspace';
import type { Database } from '../store/database';
import { pagesCiting } from '../trust/lifecycle';
import { type Fate, reviseEvidence } from '../trust/revise';
import { anchorOf, type Material } from './material';

export async function subtractSource(db: Database, workspace: Workspace, source: string): Promise<void> {
  for (const path of pagesCiting(db, source)) {
    await reviseEvidence(db, workspace, path, (citation) => (citation.source === source ? undefined : citation));
  }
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
