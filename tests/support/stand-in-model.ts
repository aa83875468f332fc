/** A model server for tests. It speaks each provider's wire protocol, and its replies can be made to misbehave. */
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readBody } from 'node:stream/consumers';
import { grammarOf } from './grammar';

export interface Asked {
  /** "select", "plan", "write", "judge", "answer", or another schema's name. */
  stage: string;
  system: string;
  user: string;
  maxTokens: number;
  protocol: 'openai' | 'anthropic' | 'gemini' | 'ollama';
  headers: Record<string, unknown>;
  body: any;
}

export type Reply =
  | string
  | { text: string; finish?: 'length'; pause?: () => Promise<unknown> }
  | { status: number; body: unknown; headers?: Record<string, string> }
  | { hang: true };

/** The sentences that a prompt numbers, as [number, text]. */
export function numbered(user: string): [number, string][] {
  return [...user.matchAll(/^\[(\d+)\] (.*)$/gm)].map(([, number, text]) => [Number(number), text]);
}

/** Headings give the topics, two sentences in three are kept, and each is restated with a word that adds nothing. */
export function honestReply({ stage, user }: Asked): string {
  const lines = numbered(user);
  if (stage === 'select') {
    const title = /^Document: (.*)$/m.exec(user)![1];
    const topics = user.split(/^## /m).map((part, index) => ({
      name: index ? part.split('\n')[0] : title,
      sentences: numbered(part).flatMap(([number]) => (number % 3 ? number : [])),
    }));
    return JSON.stringify({ topics: topics.filter(({ sentences }) => sentences.length > 0) });
  }
  if (stage === 'plan') {
    return JSON.stringify({
      pages: lines.map(([number, text]) => ({
        title: text.replace(/ \(\d+ sentences?\):.*/, ''),
        type: 'concept',
        aliases: [],
        topics: [number],
      })),
    });
  }
  if (stage === 'write') {
    const sentences = lines.map(([number, text]) => ({
      from: [number],
      text: number > 1 ? text.replace(/ (is|was|are|were|has) /, ' $1 also ') : '',
    }));
    const relations = /^Known claims:$/m.test(user) ? [] : undefined;
    return JSON.stringify({ paragraphs: [{ heading: '', sentences }], skip: [], relations });
  }
  if (stage === 'judge')
    return JSON.stringify({ supported: [...user.matchAll(/^\[(\d+)\]$/gm)].map(([, number]) => Number(number)) });
  if (stage === 'answer')
    return lines[0] ? `${lines[0][1].replace(/^\(.*?\) /, '').split(/(?<=\.) /)[0]} [1]` : 'NOT IN THE WIKI';
  return '{"ready":true}';
}

const STAGE_BY_KEY = { pages: 'plan', topics: 'select', paragraphs: 'write', supported: 'judge', ready: 'ready' };

/** For protocols that send no schema name: the stage, by the shape that the prompt shows. */
export function stageOf(system: string, user: string) {
  return Object.entries(STAGE_BY_KEY).find(([key]) => (system + user).includes(`"${key}":`))?.[1] ?? 'answer';
}

const textOf = (content) => (typeof content === 'string' ? content : (content ?? []).map((part) => part.text).join(''));

function readRequest(url: string, headers, body): Asked {
  const protocol = url.endsWith('/messages')
    ? 'anthropic'
    : url.includes(':streamGenerateContent')
      ? 'gemini'
      : url.endsWith('/api/chat')
        ? 'ollama'
        : 'openai';
  const system = textOf(body.system ?? body.systemInstruction?.parts ?? body.messages[0].content);
  const user = textOf(body.contents?.at(-1).parts ?? body.messages.at(-1).content);
  const maxTokens =
    body.max_tokens ??
    body.max_completion_tokens ??
    body.generationConfig?.maxOutputTokens ??
    body.options?.num_predict;
  const stage = body.response_format?.json_schema?.name ?? stageOf(system, user);
  return { stage, system, user, maxTokens, protocol, headers, body };
}

const event = (data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

const PROTOCOLS = {
  openai: {
    start: () => '',
    piece: (content) => event({ id: '1', choices: [{ index: 0, delta: { content } }] }),
    end: (cut, input, output) =>
      event({
        id: '1',
        choices: [{ index: 0, delta: {}, finish_reason: cut ? 'length' : 'stop' }],
        usage: { prompt_tokens: input, completion_tokens: output },
      }) + 'data: [DONE]\n\n',
  },
  anthropic: {
    start: (input) =>
      event({
        type: 'message_start',
        message: { id: '1', model: 'm', role: 'assistant', usage: { input_tokens: input, output_tokens: 1 } },
      }) + event({ type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } }),
    piece: (text) => event({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }),
    end: (cut, _input, output) =>
      event({ type: 'content_block_stop', index: 0 }) +
      event({
        type: 'message_delta',
        delta: { stop_reason: cut ? 'max_tokens' : 'end_turn' },
        usage: { output_tokens: output },
      }) +
      event({ type: 'message_stop' }),
  },
  gemini: {
    start: () => '',
    piece: (text) => event({ candidates: [{ content: { role: 'model', parts: [{ text }] } }] }),
    end: (cut, input, output) =>
      event({
        candidates: [{ content: { role: 'model', parts: [] }, finishReason: cut ? 'MAX_TOKENS' : 'STOP' }],
        usageMetadata: { promptTokenCount: input, candidatesTokenCount: output },
      }),
  },
  ollama: {
    start: () => '',
    piece: (content) => `${JSON.stringify({ message: { role: 'assistant', content }, done: false })}\n`,
    end: (cut, input, output) =>
      `${JSON.stringify({ message: { role: 'assistant', content: '' }, done: true, done_reason: cut ? 'length' : 'stop', prompt_eval_count: input, eval_count: output })}\n`,
  },
};

async function send(response: ServerResponse, asked: Asked, reply: Reply) {
  if (typeof reply === 'string') return send(response, asked, { text: reply });
  if ('hang' in reply) return;
  if ('status' in reply)
    return void response
      .writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers })
      .end(JSON.stringify(reply.body));
  const { start, piece, end } = PROTOCOLS[asked.protocol];
  const input = Math.ceil((asked.system + asked.user).length / 4);
  if (asked.protocol === 'openai' && !asked.body.stream) {
    const choices = [
      { index: 0, message: { role: 'assistant', content: reply.text }, finish_reason: reply.finish ?? 'stop' },
    ];
    return send(response, asked, {
      status: 200,
      body: { choices, usage: { prompt_tokens: input, completion_tokens: reply.text.length >> 2 } },
    });
  }
  const half = reply.text.length >> 1;
  response.writeHead(200, {
    'content-type': asked.protocol === 'ollama' ? 'application/x-ndjson' : 'text/event-stream',
  });
  response.write(start(input) + piece(reply.text.slice(0, half)));
  await reply.pause?.();
  response.end(piece(reply.text.slice(half)) + end(reply.finish === 'length', input, Math.ceil(reply.text.length / 4)));
}

export async function startStandInModel({ checkSchemas = true } = {}) {
  const model = {
    url: '',
    asked: [] as Asked[],
    /** Returning undefined gives the honest reply. */
    behave: (_asked: Asked): Reply | undefined | Promise<Reply | undefined> => undefined,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  const server = createServer(async (request, response) => {
    response.setHeaders(
      new Map([
        ['access-control-allow-origin', '*'],
        ['access-control-allow-headers', '*, authorization'],
        ['access-control-expose-headers', 'retry-after'],
      ]),
    );
    if (request.method !== 'POST') return void response.end(JSON.stringify({ data: [{ id: 'stand-in' }] }));
    const asked = readRequest(request.url!, request.headers, JSON.parse(await readBody(request)));
    model.asked.push(asked);
    // Every schema that any test sends must also work on the embedded model.
    const schema = asked.body.response_format?.json_schema?.schema;
    if (schema && checkSchemas) await grammarOf(schema);
    await send(response, asked, (await model.behave(asked)) ?? honestReply(asked));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return model;
}

export type StandInModel = Awaited<ReturnType<typeof startStandInModel>>;
