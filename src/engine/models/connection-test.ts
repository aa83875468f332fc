import { z } from 'zod';
import { hasCode, IbidError } from '../errors';
import { connect } from './connection';
import { diagnose } from './diagnose';
import type { Embedded } from './embedded';
import { providerOf } from './providers';
import { parseReply, portableSchema } from './replies';
import type { ModelChoice } from './settings';
import { modelFetch } from './transport';

const reply = z.object({ ready: z.boolean() });

function keyHeaders({ provider }: ModelChoice, apiKey: string | undefined): Record<string, string> {
  if (!apiKey) return {};
  if (provider === 'gemini') return { 'x-goog-api-key': apiKey };
  if (provider !== 'anthropic') return { authorization: `Bearer ${apiKey}` };
  return {
    'x-api-key': apiKey,
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
  };
}

/** The names of the models that a server offers. */
export async function listModels(choice: ModelChoice, apiKey: string | undefined): Promise<string[]> {
  const baseUrl = choice.baseUrl ?? '';
  const url = choice.provider === 'ollama' ? `${baseUrl.replace(/\/v1$/, '')}/api/tags` : `${baseUrl}/models`;
  try {
    const response = await modelFetch(url, {
      headers: keyHeaders(choice, apiKey),
      signal: AbortSignal.timeout(10_000),
    });
    const { data, models } = (await response.json()) as { data?: { id: string }[]; models?: { name: string }[] };
    return (data?.map(({ id }) => id) ?? models?.map(({ name }) => name.replace(/^models\//, '')) ?? []).sort();
  } catch (cause) {
    throw diagnose(cause, providerOf(choice.provider), { baseUrl, model: choice.model ?? '', apiKey }).error;
  }
}

/** Makes one small structured call. It rejects with the cause and its fix. */
export async function testConnection(
  choice: ModelChoice,
  apiKey: string | undefined,
  embedded: Embedded,
): Promise<void> {
  const connection = await connect(choice, apiKey, embedded);
  const request = {
    system: 'Answer in JSON.',
    user: 'Reply with {"ready":true}.',
    format: { name: 'ready', schema: portableSchema(reply) },
    maxTokens: 1024,
    signal: new AbortController().signal,
    onText: () => undefined,
  };
  const { text } = await connection.send(request, { retries: 0 }).catch(async (error: unknown) => {
    // Some errors lack CORS headers and so look like no answer at all. The list of models tells a bad key apart.
    if (hasCode(error, 'unreachable')) await listModels(choice, apiKey);
    throw error;
  });
  try {
    parseReply(reply, text);
  } catch {
    throw new IbidError(
      'bad_reply',
      'The model answered, but not in JSON. Choose an instruction-tuned model that supports structured output.',
    );
  }
}
