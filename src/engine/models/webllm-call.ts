import type { MLCEngineInterface } from '@mlc-ai/web-llm';
import { failureOf, IbidError } from '../errors';
import type { Completion, ModelRequest } from './transport';

/** WebLLM reports a failed download as an error of the cache. */
export function explainLoadFailure(model: string, error: unknown): IbidError {
  const { message } = failureOf(error);
  if (/quota/i.test(message))
    return new IbidError(
      'disk_full',
      `The browser has no room to store ${model}. Free some space, or choose a smaller model.`,
    );
  if (/cache|fetch|network/i.test(message)) {
    return new IbidError(
      'download_failed',
      `${model} could not be downloaded. Check that you are online and can reach huggingface.co; what has arrived is kept.`,
    );
  }
  return new IbidError(
    'model_failed',
    `${model} could not be loaded on this device. Choose a smaller model. (${message})`,
  );
}

export async function completeWith(
  engine: Pick<MLCEngineInterface, 'chat'>,
  { system, user, image, format, maxTokens }: Omit<ModelRequest, 'signal' | 'onText'>,
  onText: (piece: string) => void,
): Promise<Completion> {
  if (image)
    throw new IbidError('no_vision', 'The model on this device cannot read images. Use OCR, or a model that can.');
  const completion: Completion = { text: '', finish: 'length' };
  try {
    const chunks = await engine.chat.completions.create({
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: user },
      ],
      response_format: format && { type: 'json_object', schema: JSON.stringify(format.schema) },
      max_tokens: maxTokens,
      temperature: 0.2,
      extra_body: { enable_thinking: false },
      stream: true,
      stream_options: { include_usage: true },
    });
    for await (const {
      choices: [choice],
      usage,
    } of chunks) {
      completion.text += choice?.delta.content ?? '';
      onText(choice?.delta.content ?? '');
      if (choice?.finish_reason === 'stop') completion.finish = 'stop';
      if (usage) completion.usage = { input: usage.prompt_tokens, output: usage.completion_tokens };
    }
  } catch (error) {
    const { message } = failureOf(error);
    if (/context window/i.test(message)) return completion;
    throw new IbidError(
      'model_failed',
      `The model on this device failed. Retry, or choose a smaller one. (${message})`,
    );
  }
  return completion;
}
