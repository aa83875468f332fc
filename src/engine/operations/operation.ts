import type { z } from 'zod';
import type { Session } from './session';

/** Scripts in the page act as the user. Chat, WebMCP and the bridge act as an agent. */
export type Actor = 'user' | 'agent';

export interface Caller {
  session: Session;
  actor: Actor;
  /** Aborts when the caller gives up. That withdraws its request for approval, and stops no work that has begun. */
  signal?: AbortSignal;
  /** For agents only. Await it before reading what a request was redirected to: the user approved `from` alone. */
  approveRedirect?: (from: string, to: string) => Promise<void>;
}

/** One row of the table of everything that Ibid can do. Its name is the name that it is exported by. */
export interface Operation<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  description: string;
  schema: Schema;
  /** Whether it alters the folder. An agent's call then waits for the user's approval. */
  writes?: boolean;
  /** Whether it sends a request to an address that its arguments choose. An agent's call then waits, too. */
  fetches?: boolean;
  /** Whether this call, of a row that may write or fetch, will only read what the wiki holds. */
  onlyReads?(this: void, args: z.output<Schema>, caller: Caller): boolean;
  /** An agent cannot call it at all. It is for keys, addresses, consents, spending and what cannot be undone. */
  userOnly?: boolean;
  run(this: void, args: z.output<Schema>, caller: Caller): Result | Promise<Result>;
}

export function operation<Schema extends z.ZodType, Result>(row: Operation<Schema, Result>): Operation<Schema, Result> {
  return row;
}
