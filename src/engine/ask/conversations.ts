/** Conversations: one record in the folder for each turn, so that they outlive the browser's storage. */
import { z } from 'zod';
import { groupBy } from '../collections';
import { indexRecord, type StoredRecord } from '../store/history';
import { unlessReadOnly } from '../store/read-only';
import { timeOrderedId } from '../text/hash';
import type { Wiki } from '../wiki';
import { answerSchema } from './answer';
import type { Exchange } from './prompt';

const TURN = 'turn';

const turnData = z.object({
  conversation: z.string(),
  /** Its place in the conversation. Clocks differ between devices, and two turns can share a millisecond. */
  number: z.int(),
  question: z.string(),
  answer: answerSchema.optional(),
  /** The workflow run that the message started, if it was no question. */
  run: z.string().optional(),
});

export type Turn = z.infer<typeof turnData> & { id: string; at: string };

/** Oldest first. A record that another program has damaged is left out. */
export function turnsOf({ db }: Wiki, conversation: string): Turn[] {
  const sql = `SELECT id, at, data FROM records WHERE kind = ? AND data ->> 'conversation' = ? ORDER BY data ->> 'number', id`;
  return db.all<{ id: string; at: string; data: string }>(sql, TURN, conversation).flatMap(({ data, ...record }) => {
    const turn = turnData.safeParse(JSON.parse(data)).data;
    return turn ? { ...turn, ...record } : [];
  });
}

/** What a follow-up may refer to. Live data and runs are no subject. */
export function exchangesIn(turns: Turn[]): Exchange[] {
  return turns.flatMap(({ question, answer }) =>
    answer && answer.from !== 'state' ? { question, answer: answer.answer } : [],
  );
}

/** A turn in a read-only wiki is shown, until the next scan finds no file for it. */
function unsaved({ db, now }: Wiki, data: unknown): StoredRecord {
  const record = { id: timeOrderedId(now()), kind: TURN, at: now().toISOString(), data };
  indexRecord(db, record);
  return record;
}

export async function addTurn(wiki: Wiki, turn: Omit<z.infer<typeof turnData>, 'number'>): Promise<Turn> {
  const number = (turnsOf(wiki, turn.conversation).at(-1)?.number ?? 0) + 1;
  const data = { ...turn, number };
  const { id, at } = (await wiki.records.add(TURN, data).catch(unlessReadOnly)) ?? unsaved(wiki, data);
  wiki.notify({ type: 'conversations' });
  return { ...data, id, at };
}

/** The one last added to comes first. Its title is its first question. */
export function listConversations({ db }: Wiki): { id: string; title: string; at: string; turns: number }[] {
  const turns = db.all<{ id: string; question: string; at: string }>(
    `SELECT data ->> 'conversation' AS id, data ->> 'question' AS question, at FROM records
     WHERE kind = ? AND json_type(data, '$.conversation') = 'text' AND json_type(data, '$.question') = 'text' ORDER BY data ->> 'number'`,
    TURN,
  );
  return [...groupBy(turns, ({ id }) => id)]
    .map(([id, own]) => ({ id, title: own[0]!.question, at: own.at(-1)!.at, turns: own.length }))
    .sort((a, b) => b.at.localeCompare(a.at));
}

export async function deleteConversation(wiki: Wiki, conversation: string): Promise<void> {
  const sql = `SELECT id FROM records WHERE kind = ? AND data ->> 'conversation' = ?`;
  for (const id of wiki.db.column<string>(sql, TURN, conversation)) await wiki.records.remove(id);
  wiki.notify({ type: 'conversations' });
}
