import { Ollama } from 'ollama/browser';
import { type Completion, type Endpoint, modelFetch, type Transport } from './transport';

/** Ollama's own API: its OpenAI-compatible one cannot set the window, and cuts long prompts silently. */
export function ollamaTransport({ baseUrl, model, apiKey, window }: Endpoint): Transport {
  return async ({ system, user, image, format, maxTokens, signal, onText }) => {
    const client = new Ollama({
      host: baseUrl.replace(/\/v1$/, ''),
      headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
      fetch: (url, init) => modelFetch(url, { ...init, signal }),
    });
    const request = {
      model,
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user, images: image && [image] },
      ],
      format: format?.schema,
      options: { num_ctx: window, num_predict: maxTokens },
      think: false,
      truncate: false,
      stream: true as const,
    };
    const completion: Completion = { text: '', finish: 'length' };
    for await (const part of await client.chat(request)) {
      completion.text += part.message.content;
      onText(part.message.content);
      if (!part.done) continue;
      completion.finish = part.done_reason === 'length' ? 'length' : 'stop';
      completion.usage = { input: part.prompt_eval_count ?? 0, output: part.eval_count ?? 0 };
    }
    return completion;
  };
}
