import { z } from 'zod';
import type { Answer } from '../../ask/answer';
import { type Asking, ask as answerQuestion } from '../../ask/ask';
import { addTurn, deleteConversation, exchangesIn, listConversations, turnsOf } from '../../ask/conversations';
import { saveAnswer } from '../../ask/save-answer';
import { suggestionsFor } from '../../ask/suggestions';
import { unique } from '../../collections';
import { IbidError } from '../../errors';
import type { Searchable } from '../../search/gather';
import { Indexer } from '../../store/indexer';
import { type Caller, operation } from '../operation';

const question = z
  .string()
  .trim()
  .min(1)
  .transform((text) => text.slice(0, 2000));
const conversation = z.string().min(1).max(100);
const options = {
  stream: z.string().optional().describe("An id for the notices that carry the model's words as they come"),
  wikis: z
    .array(z.string())
    .max(8)
    .default([])
    .describe('Ids of other wikis in this browser to answer from; for the user only'),
};

const streams = new Map<string, AbortController>();

async function answerWith(
  { session, actor }: Caller,
  { question: text, stream, wikis }: { question: string; stream?: string; wikis: string[] },
  earlier: Asking['earlier'],
): Promise<Answer> {
  if (actor !== 'user' && wikis.length > 0) throw new IbidError('forbidden', 'Only the user may pick other wikis.');
  const { wiki } = session;
  const others: Searchable[] = [];
  const stopping = new AbortController();
  if (stream) streams.set(stream, stopping);
  try {
    for (const id of unique(wikis)) {
      const other = await session.host.borrow(id);
      others.push(other);
      await new Indexer(other.folder, other.db, () => undefined).scan();
    }
    const onText = (soFar: string): void => {
      if (stream) wiki.notify({ type: 'answer', stream, text: soFar });
    };
    return await answerQuestion(wiki, text, { earlier, others, onText, signal: stopping.signal });
  } finally {
    if (stream) streams.delete(stream);
    for (const { db } of others) db.close();
  }
}

export const ask = operation({
  description: 'Answer a question from the wiki, with checked citations. Nothing is kept.',
  schema: z.object({ question, ...options }),
  run: (args, caller) => answerWith(caller, args, []),
});

export const chat = operation({
  description:
    'Send a message in a conversation, which is kept in the folder. It is answered, or starts what it asks for.',
  schema: z.object({ conversation, message: question, ...options }),
  userOnly: true,
  async run({ conversation: id, message, ...rest }, caller) {
    const { wiki } = caller.session;
    const { run } = (await wiki.call('route_request', { message }, caller.actor)) as { run?: string };
    const answer = run
      ? undefined
      : await answerWith(caller, { question: message, ...rest }, exchangesIn(turnsOf(wiki, id)));
    return addTurn(wiki, { conversation: id, question: message, answer, run });
  },
});

export const stop_answer = operation({
  description: 'Stop the answer that is being written to a stream.',
  schema: z.object({ stream: z.string() }),
  userOnly: true,
  run: ({ stream }) => streams.get(stream)?.abort(),
});

export const list_conversations = operation({
  description: 'List the conversations, the latest first.',
  schema: z.object({}),
  userOnly: true,
  run: (_args, { session }) => ({ conversations: listConversations(session.wiki) }),
});

export const read_conversation = operation({
  description: "Read a conversation's turns.",
  schema: z.object({ conversation }),
  userOnly: true,
  run: (args, { session }) => ({ turns: turnsOf(session.wiki, args.conversation) }),
});

export const delete_conversation = operation({
  description: 'Delete a conversation for good.',
  schema: z.object({ conversation }),
  writes: true,
  userOnly: true,
  run: (args, { session }) => deleteConversation(session.wiki, args.conversation),
});

export const save_answer = operation({
  description: 'Save the answer to a question as a page. With `conversation` and `turn`, it is the answer given there.',
  schema: z.object({ question, conversation: conversation.optional(), turn: z.string().optional() }),
  writes: true,
  async run(args, { session: { wiki }, actor }) {
    const answer = args.conversation
      ? turnsOf(wiki, args.conversation).find(({ id }) => id === args.turn)?.answer
      : await answerQuestion(wiki, args.question);
    if (!answer) throw new IbidError('not_found', 'That conversation has no such answer.');
    return saveAnswer(wiki, args.question, answer, actor);
  },
});

export const suggest_next = operation({
  description: "Suggest what to do next, from the wiki's state.",
  schema: z.object({}),
  userOnly: true,
  run: async (_args, { session }) => ({ suggestions: await suggestionsFor(session.wiki) }),
});
