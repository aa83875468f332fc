/** The gate. Tools get a wiki whose writer asks first, so no call that a model makes can write unapproved. */
import { mergeTexts } from '../changes/merge';
import { type ChangeHeader, Workspace } from '../changes/workspace';
import { PROPOSAL, type Writer } from '../changes/writer';
import { unique } from '../collections';
import { hasCode, IbidError } from '../errors';
import type { ApprovalRequest } from '../jobs/approvals';
import type { Cost } from '../models/ledger';
import type { Task } from '../models/model';
import type { Models } from '../models/models';
import type { Role } from '../models/settings';
import type { Change } from '../store/history';
import { hashText } from '../text/hash';
import type { Wiki } from '../wiki';

export const ANOTHER_WAY = 'Try another way';

type Build = (workspace: Workspace) => void | Promise<void>;

export interface GateOptions {
  run: string;
  signal: AbortSignal;
  /** False for a scheduled run. */
  isAttended: boolean;
  onCost: (cost: Cost) => void;
  onWritten: (change: string) => void;
  onAsking: (title: string) => void;
}

/** `base` with some members replaced. */
export function overlay<T extends object>(base: T, members: Partial<T>): T {
  return Object.assign(Object.create(base) as T, members);
}

async function repeat({ edits, events, moves }: Change, workspace: Workspace): Promise<void> {
  for (const { path, after } of edits) await workspace.setText(path, after);
  for (const event of events) workspace.events.push(event);
  workspace.moves.push(...moves);
}

/** Whether two changes to the same text overlap, so that accepting one would take the other back. */
function clash(first: Change, second: Change): boolean {
  return first.edits.some(({ path, before, after }) =>
    second.edits.some(
      (edit) => edit.path === path && edit.before === before && mergeTexts(before, edit.after, after) === undefined,
    ),
  );
}

/** A refusal rejects with `skipped`, `another_way` or `deferred`, the last once the diff is in the review inbox. */
export class Gate {
  readonly wiki: Wiki;
  /** Shown above the next diff. */
  explanation = '';
  private isAttended: boolean;
  /** The diffs to which the user said "try another way", by hash. */
  private readonly rejected = new Set<string>();
  /** What this run has left in the review inbox, by the id of its record. */
  private readonly deferred = new Map<string, Change>();

  constructor(
    private readonly open: Wiki,
    private readonly options: GateOptions,
  ) {
    this.isAttended = options.isAttended;
    this.wiki = overlay(open, {
      writer: overlay<Writer>(open.writer, {
        change: (header, build) => this.propose(header, build),
      }),
      models: overlay<Models>(open.models, { forRole: (role, task) => open.models.forRole(role, this.costed(task)) }),
      call: (name, args) => open.call(name, args, 'agent'),
    });
  }

  model(role: Role): ReturnType<Models['forRole']> {
    return this.wiki.models.forRole(role, { purpose: 'workflow', signal: this.options.signal });
  }

  async permit(request: ApprovalRequest): Promise<void> {
    const answer = await this.ask(request);
    if (answer === 'unanswered') throw new IbidError('unattended', `Nobody was there to approve: ${request.title}`);
  }

  private costed(task: Task): Task {
    return {
      ...task,
      signal: AbortSignal.any([task.signal, this.options.signal]),
      onCost: (cost) => {
        this.options.onCost(cost);
        task.onCost?.(cost);
      },
    };
  }

  /** After one question goes unanswered the user is taken to be away, so the rest do not each wait two minutes. */
  private async ask(request: ApprovalRequest): Promise<'approve' | 'unanswered'> {
    const { run, signal, onAsking } = this.options;
    signal.throwIfAborted();
    if (!this.isAttended) return 'unanswered';
    onAsking(request.title);
    const answer = await this.open.approvals.ask(
      { run, declineAs: 'Skip', alternatives: [ANOTHER_WAY], ...request },
      signal,
    );
    signal.throwIfAborted();
    if (answer === ANOTHER_WAY) throw new IbidError('another_way', 'The user rejected this, and wants another way.');
    if (answer === 'decline') throw new IbidError('skipped', 'You skipped it.');
    this.isAttended = answer === 'approve';
    return this.isAttended ? 'approve' : 'unanswered';
  }

  private async propose(header: ChangeHeader, build: Build): Promise<string> {
    const why = this.explanation;
    this.explanation = '';
    for (let detail = why; ; detail = `The page changed while you were looking, so here is the new diff. ${why}`) {
      const workspace = new Workspace(this.open.folder);
      await build(workspace);
      const change = workspace.toChange(header);
      if (change.edits.length + change.events.length + change.moves.length === 0)
        throw new IbidError('no_change', 'That would change nothing.');
      const items = change.moves.map(({ from, to }) => `Move ${from} to ${to}`);
      const key = hashText(JSON.stringify(change.edits));
      if (change.edits.length > 0 && this.rejected.has(key))
        throw new IbidError('rejected_before', 'The user has rejected this very change.');
      const answer = await this.ask({ title: header.reason, detail, edits: change.edits, items }).catch(
        (error: unknown) => {
          if (hasCode(error, 'another_way')) this.rejected.add(key);
          throw error;
        },
      );
      if (answer === 'unanswered') throw await this.defer(header, change, build);
      try {
        const id = await this.writeExactly(header, change, build);
        this.options.onWritten(id);
        return id;
      } catch (error) {
        if (!hasCode(error, 'outdated')) throw error;
      }
    }
  }

  private writeExactly(header: ChangeHeader, change: Change, build: Build): Promise<string> {
    return this.open.writer.change(header, async (workspace) => {
      this.options.signal.throwIfAborted();
      // Building again repeats the builder's own checks, such as that a source is still there. Its result is not used.
      await build(new Workspace(this.open.folder));
      for (const { path, before } of change.edits) {
        if ((await workspace.text(path)) !== before) throw new IbidError('outdated', `${path} has changed.`);
      }
      await repeat(change, workspace);
    });
  }

  /**
   * A change that clashes with one of this run's is built on top of it, and the two wait as one. A schedule finds the
   * same fault each time that it runs, so its newer proposal takes the older one's place.
   */
  private async defer(header: ChangeHeader, alone: Change, build: Build): Promise<IbidError> {
    const { folder, records, notify } = this.open;
    const [earlierId, earlier] = [...this.deferred].find(([, other]) => clash(other, alone)) ?? [];
    let change = alone;
    if (earlier) {
      const workspace = new Workspace(folder);
      await repeat(earlier, workspace);
      await build(workspace);
      change = workspace.toChange({ ...header, reason: unique([earlier.reason, header.reason]).join('; ') });
    }
    const keyOf = ({ reason, edits }: Change): string => [reason, ...edits.map(({ path }) => path)].join('\n');
    const older = records
      .list<Change>(PROPOSAL)
      .filter(({ id, data }) => id === earlierId || keyOf(data) === keyOf(change));
    this.deferred.set((await records.add(PROPOSAL, change)).id, change);
    for (const { id } of older) {
      this.deferred.delete(id);
      await records.remove(id);
    }
    notify({ type: 'changed' });
    return new IbidError('deferred', 'Its change waits in the review inbox.');
  }
}
