/** JSON and YAML values as records, each with the keys that lead to it. */
import { foldSpace, truncate } from '../text/words';
import type { TextBuilder } from './text-builder';
import { visibleText } from './visible-text';
import { checkNesting } from './limits';

/** In characters. A longer value is prose, and is split into sentences. */
const LONG_VALUE = 200;

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isPlain = (value: unknown): boolean => !isNested(value) || (Array.isArray(value) && !value.some(isNested));
const textOf = (value: unknown): string =>
  foldSpace(visibleText(Array.isArray(value) ? value.join(', ') : String((value as string | null) ?? '')));

/** Numbers keep their spelling where the runtime can tell it: 1.10 is not 1.1, and a long id loses no digit. */
export function parseJson(text: string): unknown {
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' ? (context?.source ?? value) : value,
  );
}

/** The plain fields of one object are one record. With `citesPaths`, a record is cited by its path. */
export function addValue(
  builder: TextBuilder,
  value: unknown,
  name: string,
  citesPaths: boolean,
  path: (string | number)[] = [],
): void {
  checkNesting(name, path.length);
  const place = path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .replace(/^\./, '');
  if (citesPaths) builder.at(truncate(place, 60) || 'top level');
  const entries: [string | number, unknown][] = isPlain(value)
    ? [['', value]]
    : Array.isArray(value)
      ? [...value.entries()]
      : Object.entries(value as object);
  const fields = entries
    .filter(([, field]) => isPlain(field) && textOf(field))
    .map(([key, field]) => (key && typeof key === 'string' ? `${key}: ${textOf(field)}` : textOf(field)));
  const owner = path.filter((key) => typeof key === 'string').join(' › ');
  const short = fields.filter(({ length }) => length <= LONG_VALUE);
  const records = path.length === 0 && citesPaths ? short : [short.join('; ')];
  for (const record of records)
    if (record) builder.add('item', owner ? `${owner} — ${record}` : record, { isRecord: true });
  for (const field of fields) if (field.length > LONG_VALUE) builder.add('paragraph', field);
  for (const [key, field] of entries) if (!isPlain(field)) addValue(builder, field, name, citesPaths, [...path, key]);
}
