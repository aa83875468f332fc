/** A failure as it crosses a worker boundary or is stored. `code` is stable; `message` names the cause. */
export interface Failure {
  code: string;
  message: string;
}

export class IbidError extends Error implements Failure {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
    this.name = 'IbidError';
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof IbidError) return { code: error.code, message: error.message };
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) };
}

export function hasCode(error: unknown, ...codes: string[]): error is IbidError {
  return error instanceof IbidError && codes.includes(error.code);
}

/** Comlink keeps only an error's message, so workers return one of these instead of throwing. */
export type Outcome<T> = { value: T } | { failure: Failure };

export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    const failure = failureOf(error);
    if (failure.code === 'internal') console.error(error);
    return { failure };
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if ('failure' in outcome) throw new IbidError(outcome.failure.code, outcome.failure.message);
  return outcome.value;
}
