import { type Document, parseAllDocuments, visit } from 'yaml';
import { countBy } from '../../collections';
import { IbidError } from '../../errors';
import { decodeText } from '../decode';
import type { Extracted, ExtractOptions } from '../extracted';
import { TextBuilder } from '../text-builder';
import { addValue, parseJson } from '../records';

/** The parser's own check compares each key with every other. */
function assertUniqueKeys(part: Document): void {
  visit(part, {
    Map(_key, { items }) {
      const [repeated] =
        [...countBy(items, ({ key }) => String(key))].find(([key, count]) => count > 1 && key !== '<<') ?? [];
      if (repeated !== undefined) throw new Error(`The key “${repeated}” stands twice in one map.`);
    },
  });
}

/** Every value stays the text that was typed: the country code NO is not `false`. */
function parseYaml(text: string): unknown {
  const values = parseAllDocuments(text, { schema: 'failsafe', merge: true, uniqueKeys: false, logLevel: 'error' }).map(
    (part): unknown => {
      if (part.errors[0]) throw part.errors[0];
      assertUniqueKeys(part);
      return part.toJS();
    },
  );
  return values.length === 1 ? values[0] : values;
}

export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const text = decodeText(bytes, name);
  const isYaml = /\.ya?ml$/i.test(name);
  let value: unknown;
  try {
    value = isYaml ? parseYaml(text) : parseJson(text);
  } catch (error) {
    throw new IbidError(
      'corrupt',
      `${name} is not valid ${isYaml ? 'YAML' : 'JSON'}: ${(error as Error).message.split('\n')[0]}`,
    );
  }
  const builder = new TextBuilder();
  addValue(builder, value, name, true);
  const title = (value as { title?: unknown } | null)?.title;
  return builder.build({ title: typeof title === 'string' ? title : undefined });
}
