import type { Workspace } from '../changes/workspace';
import type { Database } from '../store/database';
import { pagesCiting } from '../trust/lifecycle';
import { reviseEvidence } from '../trust/revise';

export async function subtractSource(db: Database, workspace: Workspace, source: string): Promise<void> {
  for (const path of pagesCiting(db, source)) {
    await reviseEvidence(db, workspace, path, (citation) => (citation.source === source ? undefined : citation));
  }
}
