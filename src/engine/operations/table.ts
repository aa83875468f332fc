import { z } from 'zod';
import { IbidError } from '../errors';
import { namesFileOutsideWiki, requireApproval, requireRedirectApproval, withoutCredentials } from './agent-gate';
import type { Caller, Operation } from './operation';
import * as rows from './rows';

type Table = typeof rows;
export type OperationName = keyof Table;
export type ArgumentsOf<Name extends OperationName> = z.input<Table[Name]['schema']>;
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<Table[Name]['run']>>;

export const OPERATIONS: Record<string, Operation> = { ...rows };

/** Forms show these messages, and zod words a blank field as a count of characters. */
const explainBlank: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'too_small' && issue.input === '' ? 'This cannot be blank' : undefined;

/** The one way in, for the interface, scripts and agents alike. */
export async function callOperation(name: string, args: unknown, caller: Caller): Promise<unknown> {
  const row = Object.hasOwn(OPERATIONS, name) ? OPERATIONS[name] : undefined;
  if (!row) throw new IbidError('unknown_operation', `There is no operation “${name}”.`);
  const { session, actor } = caller;
  if (actor === 'agent' && row.userOnly) throw new IbidError('forbidden', `Only the user may call ${name}.`);
  const parsed = row.schema.safeParse(args ?? {}, { error: explainBlank });
  if (!parsed.success) throw new IbidError('invalid_arguments', `${name}: ${z.prettifyError(parsed.error)}`);
  const run = async (approveRedirect?: Caller['approveRedirect']): Promise<unknown> => {
    if (row.writes) await session.firstScan();
    return row.run(parsed.data, { ...caller, approveRedirect });
  };
  if (actor === 'user') return run();
  const acts = (row.writes || row.fetches) && !row.onlyReads?.(parsed.data, caller);
  if (acts || (await namesFileOutsideWiki(session, parsed.data))) {
    await requireApproval(caller, name, `${row.description}\n\n${JSON.stringify(parsed.data, null, 2)}`);
  }
  return withoutCredentials(run((from, to) => requireRedirectApproval(caller, name, from, to)));
}
