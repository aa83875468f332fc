import { expect, test } from 'vitest';
import { completeWith, explainLoadFailure } from '../../src/engine/models/webllm-call';
import { SURVEY } from '../support/documents';
import { grammarOf } from '../support/grammar';
import { openEngine } from '../support/node-engine';
import { honestReply, stageOf } from '../support/stand-in-model';

test("a compile on the embedded model sends only schemas that WebLLM's grammar engine compiles", async () => {
  const stages = new Set();
  async function* create({ messages: [{ content: system }, { content: user }], response_format, max_tokens }) {
    const stage = stageOf(system, user);
    const content = honestReply({ stage, user } as any);
    const allows = await grammarOf(JSON.parse(response_format.schema));
    expect([await allows(content), await allows('{"other":1}')]).toEqual([true, false]);
    expect((system + user).length / 3.2 + max_tokens).toBeLessThan(4096);
    stages.add(stage);
    // With reasoning turned off, WebLLM starts the reply with an empty block of it.
    yield { choices: [{ delta: { content: `<think>\n\n</think>\n\n${content}` }, finish_reason: 'stop' }] };
  }
  const embedded = {
    status: async () => ({ recommended: 'small', models: [] }),
    transport: () => (request) => completeWith({ chat: { completions: { create } } } as any, request, request.onText),
  };
  const { call, add, claims } = await openEngine({}, { embedded });
  expect(await call('set_model', { provider: 'webllm' })).toEqual({ provider: 'webllm', model: 'small' });
  await add('Field Survey', SURVEY);
  expect(stages).toEqual(new Set(['select', 'plan', 'write', 'judge']));
  expect((await claims()).some(({ model }) => model === 'webllm/small')).toBe(true);
});

test('a failed download is not reported as an error of the cache', () => {
  expect(explainLoadFailure('small', new Error("Failed to execute 'add' on 'Cache': Request failed")).code).toBe(
    'download_failed',
  );
});
