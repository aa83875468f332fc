import { IbidError } from '../errors';
import type { Edit } from '../store/history';
import { randomId } from '../text/hash';

export interface ApprovalRequest {
  title: string;
  detail: string;
  /** The operation that an agent wants to call. */
  operation?: string;
  /** What the work covers, such as pages or addresses. */
  items?: string[];
  /** What the work is expected to spend. `dollars` is null where the price is unknown. */
  cost?: { tokens: number; dollars: number | null };
  /** The exact edits, where they are known beforehand. */
  edits?: Edit[];
  /** The workflow run that asks, which the user may cancel instead of answering. */
  run?: string;
  /** The name of the button that declines, if it is not "Decline". */
  declineAs?: string;
  /** Answers offered besides "approve" and "decline". */
  alternatives?: string[];
}

export interface Approval extends ApprovalRequest {
  id: string;
}

const UNANSWERED_MS = 120_000;

/** Questions that wait for the user in the tab. Only an operation that is for the user alone can answer one. */
export class Approvals {
  private readonly waiting = new Map<string, { approval: Approval; settle: (answer: string) => void }>();

  constructor(private readonly onChange: () => void) {}

  /** Resolves to "approve", "decline", one of the alternatives, or "unanswered". */
  ask(request: ApprovalRequest, signal?: AbortSignal): Promise<string> {
    signal?.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<string>();
    const id = randomId(12);
    const timer = setTimeout(() => resolve('unanswered'), UNANSWERED_MS);
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', abort);
    this.waiting.set(id, { approval: { ...request, id }, settle: resolve });
    this.onChange();
    return promise.finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      this.waiting.delete(id);
      this.onChange();
    });
  }

  list(): Approval[] {
    return [...this.waiting.values()].map(({ approval }) => approval);
  }

  answer(id: string, answer: string): void {
    const waiting = this.waiting.get(id);
    if (!waiting) throw new IbidError('not_found', 'That request is no longer waiting for an answer.');
    const offered = ['approve', 'decline', ...(waiting.approval.alternatives ?? [])];
    if (!offered.includes(answer)) throw new IbidError('invalid_arguments', `Answer one of: ${offered.join(', ')}.`);
    waiting.settle(answer);
  }
}
