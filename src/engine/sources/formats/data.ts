import { parseAllDocuments } from 'yaml';
import { IbidError } from '../../errors';
import { decodeText } from '../decode';
import { type Extracted, type ExtractOptions, TextBuilder } from '../extracted';
import { addValue, parseJson } from '../records';

/** Every value stays the text that was typed: the country code NO is not `false`. */
function parseYaml(text: string): unknown {
  const values = parseAllDocuments(text, { schema: 'failsafe', merge: true, logLevel: 'error' }).map(
    (part): unknown => {
      if (part.errors[0]) throw part.errors[0];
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
