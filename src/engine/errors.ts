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

/** Failures of storage and not of the work, which goes on once the user has put them right. */
export const TROUBLES = ['permission_denied', 'folder_missing', 'disk_full', 'storage_full', 'index_corrupt'] as const;

export type Trouble = Failure & { code: (typeof TROUBLES)[number] };

export function isTrouble(failure: Failure): failure is Trouble {
  return TROUBLES.some((code) => code === failure.code);
}

/** The browser's own storage fails in the words of SQLite or IndexedDB. Past the quota, SQLite sees an I/O error. */
function storageFailureOf({ name, message }: Error): Trouble | undefined {
  if (name === 'QuotaExceededError' || /^SQLITE_(FULL|IOERR)/.test(message)) {
    const remedy = "Free some space on this device, or in other sites' data.";
    return { code: 'storage_full', message: `This browser has no room left for Ibid's index. ${remedy}` };
  }
  if (!/^SQLITE_(CORRUPT|NOTADB)/.test(message)) return undefined;
  return { code: 'index_corrupt', message: "This browser's index of the wiki is damaged. Your files are not." };
}

export function failureOf(error: unknown): Failure {
  if (error instanceof IbidError) return { code: error.code, message: error.message };
  if (!(error instanceof Error)) return { code: 'internal', message: String(error) };
  if (error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  return storageFailureOf(error) ?? { code: 'internal', message: error.message };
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
