import { z } from 'zod';
import { IbidError } from '../errors';
import { redactCredentials } from '../text/secrets';
import type { Caller, Operation } from './operation';
import * as rows from './rows';

type Table = typeof rows;
export type OperationName = keyof Table;
export type ArgumentsOf<Name extends OperationName> = z.input<Table[Name]['schema']>;
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<Table[Name]['run']>>;

export const OPERATIONS: Record<string, Operation> = { ...rows };

/** The one way in, for the interface, scripts and agents alike. */
export async function callOperation(name: string, args: unknown, caller: Caller): Promise<unknown> {
  const row = Object.hasOwn(OPERATIONS, name) ? OPERATIONS[name] : undefined;
  if (!row) throw new IbidError('unknown_operation', `There is no operation “${name}”.`);
  const parsed = row.schema.safeParse(args ?? {});
  if (!parsed.success) throw new IbidError('invalid_arguments', `${name}: ${z.prettifyError(parsed.error)}`);
  const { session, actor } = caller;
  if (actor === 'agent' && row.userOnly) throw new IbidError('forbidden', `Only the user may call ${name}.`);
  if (actor === 'agent' && row.writes) {
    await session.approvals.require({
      title: `An agent asks to run ${name}`,
      detail: JSON.stringify(parsed.data, null, 2),
      operation: name,
    });
  }
  if (row.writes) await session.firstScan();
  const result = await row.run(parsed.data, caller);
  if (actor === 'user' || result === undefined) return result;
  return JSON.parse(
    JSON.stringify(result, (_key, value: unknown) => (typeof value === 'string' ? redactCredentials(value) : value)),
  );
}
