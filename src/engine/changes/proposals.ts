/** Changes that wait for the user's decision. What is accepted is exactly what was shown. */
import { IbidError } from '../errors';
import { type Folder, readExactText } from '../folder/folder';
import { type Change, changeFile, type Edit, FORMAT_VERSION, type StoredRecord } from '../store/history';
import type { Records } from '../store/records';
import { hashText } from '../text/hash';
import { mergeEdit } from './merge';
import { assertSafe } from './undo';
import { PROPOSAL, type Writer } from './writer';

export interface Proposal extends Pick<Change, 'reason' | 'actor' | 'edits' | 'moves'> {
  id: string;
  at: string;
  /** Whether accepting it would write over an edit that was made since. `edits` then show that too. */
  overwrites: boolean;
  /** Differs whenever `edits` do. */
  fingerprint: string;
  /** Why it can only be rejected. */
  problem?: string;
}

interface Parts {
  folder: Folder;
  records: Records;
  writer: Writer;
}

/** A record may have come from a stranger. */
function changeIn({ id, at, data }: StoredRecord): Change {
  const parsed = changeFile.safeParse({ ...(data as object), format: FORMAT_VERSION, id, at });
  if (!parsed.success) throw new IbidError('bad_proposal', 'The proposal is damaged.');
  assertSafe(parsed.data);
  return parsed.data;
}

/** Set against the files as they are now. */
async function proposalOf(folder: Folder, record: StoredRecord): Promise<Proposal> {
  const { reason, actor, moves, edits: proposed } = changeIn(record);
  const edits: Edit[] = [];
  let overwrites = false;
  for (const { path, before, after } of proposed) {
    const current = await readExactText(folder, path);
    const merged = mergeEdit({ path, before, after }, current);
    overwrites ||= merged === undefined;
    edits.push({ path, before: current, after: merged === undefined ? after : merged });
  }
  const { id, at } = record;
  return { id, at, reason, actor, edits, moves, overwrites, fingerprint: hashText(JSON.stringify(edits)) };
}

function recordOf(records: Records, id: string): StoredRecord {
  const record = records.list(PROPOSAL).find((candidate) => candidate.id === id);
  if (!record) throw new IbidError('not_found', `There is no waiting proposal “${id}”.`);
  return record;
}

export function listProposals({ folder, records }: Parts): Promise<Proposal[]> {
  const unusable = ({ id, at }: StoredRecord, error: unknown): Proposal => {
    if (!(error instanceof IbidError)) throw error;
    const nothing = { edits: [], moves: [], overwrites: false, fingerprint: '' };
    return { id, at, reason: 'A proposal that cannot be used', actor: 'unknown', problem: error.message, ...nothing };
  };
  return Promise.all(
    records.list(PROPOSAL).map((record) => proposalOf(folder, record).catch((error) => unusable(record, error))),
  );
}

/** `fingerprint` is that of the proposal as it was shown. */
export async function acceptProposal(
  { folder, records, writer }: Parts,
  id: string,
  fingerprint: string,
): Promise<string> {
  const { reason, actor, undoes, completes, moves, events } = changeIn(recordOf(records, id));
  const change = await writer.change({ reason, actor, undoes, completes }, async (workspace) => {
    const shown = await proposalOf(folder, recordOf(records, id));
    if (shown.fingerprint !== fingerprint)
      throw new IbidError('changed_meanwhile', 'A page has changed since this was shown. Look at it again.');
    for (const { path, after } of shown.edits) await workspace.setText(path, after);
    workspace.moves.push(...moves);
    for (const event of events) workspace.events.push(event);
  });
  await records.remove(id);
  return change;
}

export async function rejectProposal({ records }: Parts, id: string): Promise<void> {
  await records.remove(recordOf(records, id).id);
}
