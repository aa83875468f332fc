/** Anthropic, OpenAI, Gemini and OpenAI-compatible servers, through the AI SDK's provider packages. */
import type { LanguageModelV3, LanguageModelV3CallOptions, LanguageModelV3Usage } from '@ai-sdk/provider';
import { type ProviderId, providerOf } from './providers';
import { type Completion, type Endpoint, HttpFailure, modelFetch, type Transport, type Usage } from './transport';

const PROVIDER_OPTIONS = {
  anthropic: { structuredOutputMode: 'outputFormat' },
  openai: { store: false, strictJsonSchema: true },
  openrouter: { provider: { require_parameters: true } },
};
const CACHE_THIS = { anthropic: { cacheControl: { type: 'ephemeral' } } };

/** These take JSON mode only, or cannot stream under a schema. The prompts show the shape, and replies are validated. */
const WITHOUT_SCHEMAS: ProviderId[] = ['deepseek', 'groq'];

async function languageModel(id: ProviderId, { baseUrl, model, apiKey }: Endpoint): Promise<LanguageModelV3> {
  const options = { baseURL: baseUrl, apiKey: apiKey ?? '', fetch: modelFetch };
  switch (providerOf(id).protocol) {
    case 'anthropic': {
      const headers = { 'anthropic-dangerous-direct-browser-access': 'true' };
      return (await import('@ai-sdk/anthropic')).createAnthropic({ ...options, headers })(model);
    }
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(options).chat(model);
    case 'gemini':
      return (await import('@ai-sdk/google')).createGoogleGenerativeAI(options)(model);
    default:
      return (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({
        ...options,
        name: id === 'openrouter' ? id : 'compatible',
        // Mistral reports usage unasked, and refuses the option.
        includeUsage: id !== 'mistral',
        supportsStructuredOutputs: !WITHOUT_SCHEMAS.includes(id),
      })(model);
  }
}

function usageOf({ inputTokens, outputTokens, raw }: LanguageModelV3Usage): Usage | undefined {
  if (!inputTokens.total) return undefined;
  const { total: input, cacheRead, cacheWrite } = inputTokens;
  return {
    input,
    output: outputTokens.total ?? 0,
    cacheRead,
    cacheWrite,
    dollars: typeof raw?.cost === 'number' ? raw.cost : undefined,
  };
}

/** An error that arrived inside a stream whose status was 200. */
function streamFailure(error: unknown): HttpFailure {
  const code = (error as { code?: unknown } | null)?.code;
  const body = error instanceof Error ? error.message : JSON.stringify({ error });
  return new HttpFailure(typeof code === 'number' ? code : 502, body);
}

export async function sdkTransport(id: ProviderId, endpoint: Endpoint): Promise<Transport> {
  const model = await languageModel(id, endpoint);
  return async ({ system, user, image, format, maxTokens, signal, onText }) => {
    const options: LanguageModelV3CallOptions = {
      prompt: [
        { role: 'system', content: system, providerOptions: CACHE_THIS },
        {
          role: 'user',
          content: [
            { type: 'text', text: user },
            ...(image ? [{ type: 'file', data: image, mediaType: 'image/jpeg' } as const] : []),
          ],
        },
      ],
      maxOutputTokens: maxTokens,
      responseFormat: format && { type: 'json', ...format },
      providerOptions: PROVIDER_OPTIONS,
      abortSignal: signal,
    };
    const reader = (await model.doStream(options)).stream.getReader();
    const completion: Completion = { text: '', finish: 'length' };
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const part = next.value;
      if (part.type === 'error') throw streamFailure(part.error);
      if (part.type === 'text-delta') completion.text += part.delta;
      onText(part.type === 'text-delta' ? part.delta : '');
      if (part.type !== 'finish') continue;
      const reason = part.finishReason.unified;
      completion.finish = reason === 'length' ? 'length' : reason === 'content-filter' ? 'refused' : 'stop';
      completion.usage = usageOf(part.usage);
    }
    return completion;
  };
}
