import { IbidError } from '../errors';

const MB = 2 ** 20;

/** Each sits well above real use, and is checked before the work that it bounds. */
export const LIMITS = {
  fileBytes: 200 * MB,
  textLength: 50_000_000,
  /** Of HTML or XML, which takes many times its size in memory. */
  markupBytes: 50 * MB,
  pages: 5000,
  ocrPages: 1000,
  rows: 1_000_000,
  nesting: 200,
  archiveBytes: 500 * MB,
  archiveEntries: 10_000,
  archiveDepth: 3,
} as const;

export function tooLarge(name: string, why: string): IbidError {
  return new IbidError('too_large', `${name} is too large: ${why}. Split it.`);
}

export function checkSize(name: string, bytes: number, limit: number = LIMITS.fileBytes): void {
  if (bytes > limit) throw tooLarge(name, `the limit is ${Math.round(limit / MB)} MB`);
}

export function checkLength(name: string, characters: number): void {
  if (characters > LIMITS.textLength)
    throw tooLarge(name, `it holds over ${LIMITS.textLength / 1e6} million characters`);
}

export function checkRows(name: string, rows: number): void {
  if (rows > LIMITS.rows) throw tooLarge(name, `it has over ${LIMITS.rows.toLocaleString('en')} rows`);
}

export function checkNesting(name: string, depth: number): void {
  if (depth > LIMITS.nesting) throw new IbidError('too_large', `${name} is nested over ${LIMITS.nesting} levels deep.`);
}
