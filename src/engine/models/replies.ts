/** Reads a model's JSON leniently: a nearly valid reply is mended, and a bad item is dropped alone. */
import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import { IbidError } from '../errors';

export const cutOff = (): IbidError =>
  new IbidError('cut_off', "The model's reply was cut off (truncated) before its end.");
export const badReply = (why: string): IbidError =>
  new IbidError('bad_reply', `The model's reply was unusable: ${why}.`);

export function withoutReasoning(reply: string): string {
  return reply.replace(/^\s*<think>[\s\S]*?(<\/think>|$)\s*/, '');
}

/** The first JSON object in a reply. Only its last brace may be missing: otherwise items could be too. */
function firstObject(reply: string): string {
  const start = reply.indexOf('{');
  if (start < 0) throw badReply('it holds no JSON');
  const json = reply.slice(start);
  let depth = 0;
  for (const { 0: token, index } of json.matchAll(/"(?:\\.|[^"\\])*"|["{}[\]]/g)) {
    if (token === '"') throw cutOff();
    if (token === '{' || token === '[') depth++;
    else if ((token === '}' || token === ']') && --depth === 0) return json.slice(0, index + 1);
  }
  const unfenced = json.replace(/\s*(```)?\s*$/, '');
  if (depth === 1 && unfenced.endsWith(']')) return `${unfenced}}`;
  throw new IbidError('cut_off', "The model's reply was broken JSON, cut off (truncated) before its end.");
}

/** Valid JSON is left alone: `jsonrepair` takes a string with an unbalanced bracket for a broken one. */
function mended(json: string): string {
  try {
    JSON.parse(json);
    return json;
  } catch {
    return jsonrepair(json);
  }
}

function salvage(schema: z.ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodArray) {
    const items: unknown[] = Array.isArray(value) ? value : [value];
    return items.map((item) => salvage(schema.element as z.ZodType, item)).filter((item) => item !== undefined);
  }
  if (schema instanceof z.ZodObject) {
    const given = (typeof value === 'object' && value ? value : {}) as Record<string, unknown>;
    const shape = Object.entries<z.ZodType>(schema.shape);
    if (!shape.some(([key]) => key in given)) return undefined;
    const entries = shape.map(([key, field]) => [
      key,
      salvage(field, given[key] ?? (field instanceof z.ZodString ? '' : undefined)),
    ]);
    return entries.some(([, field]) => field === undefined) ? undefined : Object.fromEntries(entries);
  }
  const isNumeral = schema instanceof z.ZodNumber && typeof value === 'string' && /^\d+$/.test(value);
  return schema.safeParse(isNumeral ? Number(value) : value).data;
}

export function parseReply<Reply>(schema: z.ZodType<Reply>, reply: string): Reply {
  const json = firstObject(withoutReasoning(reply));
  let value: unknown;
  try {
    value = JSON.parse(mended(json));
  } catch {
    throw badReply('it is broken JSON');
  }
  const salvaged = salvage(schema, value);
  if (salvaged === undefined) throw badReply('its JSON is not of the shape that was asked for');
  return salvaged as Reply;
}

/** As much as can be read of a reply that was cut off. Its last item may be unfinished. */
export function parseUnfinished<Reply>(schema: z.ZodType<Reply>, reply: string): Reply | undefined {
  try {
    return parseReply(schema, mended(withoutReasoning(reply).replace(/^[^{]*/, '')));
  } catch {
    return undefined;
  }
}

/** The form that every provider accepts: closed objects, every field required, no bounds. */
export function portableSchema(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    override({ jsonSchema }) {
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
    },
  });
  return { ...json };
}
