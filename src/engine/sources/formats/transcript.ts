/** JSON lines: a coding agent's session or a chat, and otherwise one record a line. */
import { z } from 'zod';
import { IbidError } from '../../errors';
import { foldSpace, truncate } from '../../text/words';
import { decodeText } from '../decode';
import { type Extracted, type ExtractOptions, fromMarkdown } from '../extracted';
import { TextBuilder } from '../text-builder';
import { visibleText } from '../visible-text';
import { dateIn } from '../facts';
import { withoutHiddenMarkup } from '../hidden-markdown';
import { addPart } from '../parts';
import { addValue, parseJson } from '../records';

const message = z.object({
  role: z.string(),
  content: z.union([z.string(), z.array(z.object({ type: z.string().optional(), text: z.string().optional() }))]),
});
/** Agents wrap each message in an event: Claude Code as `message`, Codex as `payload`. */
const event = z.object({
  message: z.unknown().optional(),
  payload: z.unknown().optional(),
  messages: z.array(z.unknown()).optional(),
  isMeta: z.boolean().optional(),
  isSidechain: z.boolean().optional(),
  timestamp: z.unknown().optional(),
  summary: z.unknown().optional(),
});
const HARNESS_TEXT =
  /<(system-reminder|environment_context|user_instructions|(?:local-)?command-[a-z]+)>[\s\S]*?<\/\1>/g;

interface Turn {
  role: string;
  text: string;
}

/** Only what was said: tool calls, their output and the model's reasoning are left out. */
function turnsIn(value: unknown): Turn[] {
  const { data } = event.safeParse(value);
  if (!data || data.isMeta || data.isSidechain) return [];
  return (data.messages ?? [data.message ?? data.payload ?? value]).flatMap((candidate) => {
    const { role, content } = message.safeParse(candidate).data ?? {};
    if (!content || (role !== 'user' && role !== 'assistant')) return [];
    const parts =
      typeof content === 'string'
        ? [content]
        : content.flatMap(({ type = 'text', text }) => (type.endsWith('text') ? (text ?? []) : []));
    const text = visibleText(parts.join('\n\n')).replace(HARNESS_TEXT, '').replace(/\r\n?/g, '\n').trim();
    return text ? [{ role, text }] : [];
  });
}

export function read(bytes: Uint8Array, { name }: ExtractOptions): Extracted {
  const lines = decodeText(bytes, name).split('\n');
  const omissions: string[] = [];
  const values = lines.map((line, index) => {
    try {
      return line.trim() ? parseJson(line) : undefined;
    } catch {
      // A session that is still being written ends in half a line.
      if (index === 0 || index < lines.length - 1)
        throw new IbidError('corrupt', `${name}: line ${index + 1} is not valid JSON.`);
      omissions.push(`Line ${index + 1} is cut short, and was left out.`);
      return undefined;
    }
  });
  const builder = new TextBuilder();
  const turns = values.flatMap(turnsIn);
  if (turns.length === 0) {
    for (const [index, value] of values.entries()) {
      builder.at(`line ${index + 1}`, `line=${index + 1}`);
      addValue(builder, value, name, false);
    }
    return builder.build({ format: 'data', omissions });
  }
  for (const [index, { role, text }] of turns.entries()) {
    builder.at(`turn ${index + 1}, ${role}`, `turn=${index + 1}`);
    builder.add('paragraph', role === 'user' ? 'User:' : 'Assistant:', { isAside: true });
    addPart(builder, fromMarkdown(withoutHiddenMarkup(text), 0, {}));
  }
  const stated = (field: 'summary' | 'timestamp'): string | undefined =>
    values.map((value) => event.safeParse(value).data?.[field]).find((found) => typeof found === 'string');
  const title = stated('summary') ?? truncate(foldSpace(turns[0]!.text), 70);
  return builder.build({ title, date: dateIn(stated('timestamp')), omissions });
}
