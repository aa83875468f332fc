/** A model server with a fixed clock: 0.5 s to the first token, 60 tokens a second, 8 calls at once. */
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { batchesOf } from '../../src/engine/collections';
import { type Asked, honestReply, numbered, startStandInModel } from '../support/stand-in-model';

/** The words of a page that Synthadoc is given, which is a third of what Ibid's pages keep of the same source. */
const PEER_PAGE_CHARACTERS = 5500;

function selectReply(user: string) {
  const topics = user.split(/^## /m).map((part) => ({
    name: part.split('\n')[0].split(' ').slice(0, 4).join(' '),
    sentences: numbered(part).flatMap(([number]) =>
      Math.floor(number * 0.55) > Math.floor((number - 1) * 0.55) || number === 1 ? number : [],
    ),
  }));
  return { topics: topics.filter(({ sentences }) => sentences.length > 0) };
}

function planReply(user: string) {
  const pages = numbered(user)
    .filter(([number]) => number % 2)
    .map(([number, text]) => ({
      title: number % 4 === 1 ? text.replace(/ \(\d+ sentences?\):.*/, '') : '',
      type: 'concept',
      aliases: [],
      topics: [number],
    }));
  return { pages };
}

function writeReply(user: string) {
  const sentences = numbered(user).map(([number, text]) => ({
    from: [number],
    text: [1, 3].includes(number % 5) ? text.replace(' ', ' also ') : '',
  }));
  const paragraphs = batchesOf(sentences, 3, () => 1).map((own, n) => ({
    heading: n ? 'Findings' : '',
    sentences: own,
  }));
  return { paragraphs, skip: [], ...(user.includes('Known claims:') && { relations: [] }) };
}

/** Keeps 55% of the sentences, lists half of the topics and rewords two sentences in five, as a strong model did. */
function ibidReply(asked: Asked) {
  const reply = { select: selectReply, plan: planReply, write: writeReply }[asked.stage];
  return reply ? JSON.stringify(reply(asked.user)) : honestReply(asked);
}

let peerPages = 0;

/** Tells Synthadoc's four calls apart by the fields that they ask for. */
function synthadocReply({ user }: Asked) {
  const prose = user.slice(-12_000).replace(/^#.*$/gm, '');
  if (user.includes('page_content')) {
    const page = `# Subject ${++peerPages}\n\n${prose.slice(0, PEER_PAGE_CHARACTERS)}`;
    return JSON.stringify({
      reasoning: prose.slice(0, 200),
      action: 'create',
      target: '',
      new_slug: `subject-${peerPages}`,
      update_content: '',
      page_content: page,
    });
  }
  if (user.includes('"entities"')) {
    return JSON.stringify({
      entities: prose.match(/\b[A-Z]\w{4,}/g)!.slice(0, 8),
      tags: ['science'],
      summary: prose.slice(0, 300),
      type: 'concept',
      relevant: true,
    });
  }
  const [, file] = /filename: (\S+)/.exec(user) ?? [];
  return file ? user.slice(user.lastIndexOf('# Subject')).replace(/\.$/gm, `. ^[${file}:1-2]`) : prose.slice(0, 1000);
}

export async function startClockedModel({ instant = false } = {}) {
  const model = await startStandInModel({ checkSchemas: false });
  const slots = pLimit(8);
  const replies: string[] = [];
  model.behave = (asked) =>
    slots(async () => {
      const reply = asked.body.response_format?.json_schema ? ibidReply(asked) : synthadocReply(asked);
      replies.push(reply);
      // JSON made of numbers takes more tokens than prose: a token for each digit run and mark.
      const tokens =
        reply.replace(/[\d{}[\]":,]+/g, '').length / 4 + (reply.match(/\d+|[{}[\]":,]{1,3}/g)?.length ?? 0);
      if (!instant) await sleep(500 + (tokens / 60) * 1000);
      return reply;
    });
  return {
    ...model,
    /** What was asked since the last time. */
    takeUsage() {
      const asked = model.asked.splice(0);
      const prompts = asked.map(({ body }) =>
        body.messages.reduce((length, { content }) => length + content.length, 0),
      );
      return {
        calls: asked.length,
        promptCharacters: prompts.reduce((a, b) => a + b, 0),
        replyCharacters: replies.splice(0).join('').length,
      };
    },
  };
}
