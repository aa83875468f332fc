import { describe, expect, onTestFinished, test } from 'vitest';
import { diagnose } from '../../src/engine/models/diagnose';
import { embeddedModels, recommendedModel } from '../../src/engine/models/embedded';
import { PROVIDERS } from '../../src/engine/models/providers';
import { HttpFailure } from '../../src/engine/models/transport';
import { gazetteer, SURVEY } from '../support/documents';
import { openEngine } from '../support/node-engine';
import { startStandInModel } from '../support/stand-in-model';

const KEY = 'test-key-7d1e';
const bearer = { authorization: `Bearer ${KEY}` };
const strictSchema = {
  response_format: { type: 'json_schema', json_schema: { strict: true, schema: { additionalProperties: false } } },
};

describe('each provider compiles and answers over its own protocol, and the key never reaches the folder', () => {
  test.each([
    [
      'anthropic',
      { 'x-api-key': KEY, 'anthropic-dangerous-direct-browser-access': 'true' },
      { output_config: { format: { type: 'json_schema' } }, system: [{ cache_control: { type: 'ephemeral' } }] },
    ],
    ['openai', bearer, { ...strictSchema, store: false }],
    ['gemini', { 'x-goog-api-key': KEY }, { generationConfig: { responseMimeType: 'application/json' } }],
    ['openrouter', bearer, { ...strictSchema, provider: { require_parameters: true } }],
    ['groq', bearer, { response_format: { type: 'json_object' } }],
    ['deepseek', bearer, { response_format: { type: 'json_object' } }],
    ['mistral', bearer, strictSchema],
    ['ollama', bearer, { truncate: false, options: { num_ctx: 8192 }, format: { type: 'object' } }],
    ['lmstudio', bearer, strictSchema],
    ['llamacpp', bearer, strictSchema],
  ])('%s', async (provider, headers, body) => {
    const { useModel, add, call, claims, disk } = await openEngine();
    const model = await useModel({ provider, apiKey: KEY, model: PROVIDERS[provider].model ?? 'local' });
    await add('Field Survey', SURVEY);
    expect(model.asked[0]).toMatchObject({ stage: 'select', headers, body });
    expect(model.asked[0].body).not.toHaveProperty('temperature');
    expect((await claims()).some(({ kind }) => kind === 'restated')).toBe(true);
    expect((await call('ask', { question: 'When was Kestrel Dam completed?' })).citations).not.toEqual([]);
    expect(JSON.stringify([disk.snapshot(''), await call('get_models')])).not.toContain(KEY);

    const { spent } = await call('get_models');
    expect(spent.unpricedTokens).toBe(0);
    expect(spent.dollars > 0).toBe('keysUrl' in PROVIDERS[provider]);
  });
});

test('a key goes only to the origin that it was entered for', async () => {
  const { useModel, add } = await openEngine();
  await useModel({ apiKey: KEY });
  const other = await useModel();
  await add('Field Survey', SURVEY);
  expect(other.asked.length).toBeGreaterThan(0);
  expect(JSON.stringify(other.asked)).not.toContain(KEY);
});

test('compile, answer and review may each have their own model', async () => {
  const { useModel, add, call } = await openEngine();
  const models = [await useModel(), await useModel({ role: 'review' }), await useModel({ role: 'answer' })];
  await add('Field Survey', SURVEY);
  await call('ask', { question: 'When was Kestrel Dam completed?' });
  expect(models.map(({ asked }) => [...new Set(asked.map(({ stage }) => stage))])).toEqual([
    ['select', 'plan', 'write'],
    ['judge'],
    ['answer'],
  ]);
});

test('the spending cap stops a job before it is passed, and no reply is paid for twice', async () => {
  const { useModel, add, call } = await openEngine();
  const model = await useModel({ provider: 'anthropic', apiKey: KEY, model: 'claude-haiku-4-5', concurrency: 1 });
  expect((await call('get_models')).cap.dollarsPerDay).toBe(5);
  await call('set_spending_cap', { dollarsPerDay: 0.03 });
  await expect(add('Lights', gazetteer(12))).rejects.toMatchObject({ code: 'spending_cap' });
  const { spent } = await call('get_models');
  expect(spent.dollars).toBeGreaterThan(0);
  expect(spent.dollars).toBeLessThanOrEqual(0.03);

  await call('set_spending_cap', { dollarsPerDay: 5 });
  await add('Lights', gazetteer(12));
  expect(new Set(model.asked.map(({ user }) => user)).size).toBe(model.asked.length);
});

test('a model of unknown price is capped in tokens, and its estimate is unknown and not zero', async () => {
  const { useModel, call } = await openEngine();
  const model = await useModel();
  const { path } = await call('keep_source', { title: 'Lights', text: gazetteer(30) });
  const estimate = await call('estimate', { paths: [path] });
  expect(estimate.dollars).toBeNull();
  expect(model.asked).toEqual([]);

  await call('compile', { paths: [path] });
  const used = (await call('get_models')).spent.unpricedTokens;
  expect((estimate.inputTokens + estimate.outputTokens) / used).toBeGreaterThan(0.6);
  expect((estimate.inputTokens + estimate.outputTokens) / used).toBeLessThan(1.7);
  await call('set_spending_cap', { tokensPerDay: used });
  await expect(call('add_source', { title: 'Survey', text: SURVEY })).rejects.toMatchObject({ code: 'spending_cap' });
});

test('a cancelled compile is not done, and is not skipped afterwards', async () => {
  const { useModel, add, call, claims } = await openEngine();
  const model = await useModel();
  model.behave = async ({ stage }) => {
    if (stage !== 'write') return undefined;
    await call('cancel_job', { id: (await call('list_jobs')).jobs[0].id });
    return { hang: true };
  };
  await expect(add('Field Survey', SURVEY)).rejects.toMatchObject({ code: 'cancelled' });
  expect(await claims()).toEqual([]);
  model.behave = () => undefined;
  await add('Field Survey', SURVEY);
  expect(await claims()).toHaveLength(13);
});

test('the connection test names the fix', async () => {
  const { call } = await openEngine();
  const model = await startStandInModel();
  onTestFinished(model.close);
  const choice = { provider: 'ollama', baseUrl: model.url, model: 'tiny' };
  await call('test_model', choice);
  model.behave = () => ({ status: 404, body: { error: 'model not found' } });
  await expect(call('test_model', choice)).rejects.toThrow(/has no model “tiny”/);
  model.close();
  await expect(call('test_model', choice)).rejects.toThrow(/OLLAMA_ORIGINS/);
  await expect(call('test_model', { provider: 'anthropic' })).rejects.toThrow(/needs an API key/);
});

test.each([
  ['anthropic', 529, '{"error":{"type":"overloaded_error"}}', undefined, 'server_error', 0],
  ['anthropic', 429, '{"error":{"type":"rate_limit_error"}}', '7', 'rate_limited', 7000],
  ['anthropic', 429, '{"error":{"type":"rate_limit_error"}}', undefined, 'out_of_credit', undefined],
  ['anthropic', 400, '{"error":{"message":"Your credit balance is too low"}}', undefined, 'out_of_credit', undefined],
  ['gemini', 429, '{"error":{"details":[{"retryDelay":"12s"}]}}', undefined, 'rate_limited', 12_000],
  [
    'gemini',
    429,
    '{"error":{"details":[{"quotaId":"GenerateRequestsPerDayPerProject"}]}}',
    undefined,
    'out_of_credit',
    undefined,
  ],
  ['gemini', 400, '{"error":{"details":[{"reason":"API_KEY_INVALID"}]}}', undefined, 'unauthorized', undefined],
  ['openrouter', 402, '{}', undefined, 'out_of_credit', undefined],
  ['llamacpp', 400, '{"error":{"type":"exceed_context_size_error"}}', undefined, 'cut_off', undefined],
])('%s answering %i %s (Retry-After: %s) means %s', (provider, status, body, retryAfter, code, wait) => {
  const { error, retryAfterMs } = diagnose(new HttpFailure(status, body, retryAfter), PROVIDERS[provider], {
    baseUrl: '',
    model: '',
  });
  expect([error.code, retryAfterMs]).toEqual([code, wait]);
});

test('the embedded model fits the adapter, and is one that WebLLM ships', async () => {
  expect(recommendedModel({ hasHalfPrecision: true, memoryGigabytes: 4 }).id).toBe('Qwen3.5-4B-q4f16_1-MLC');
  expect(recommendedModel({ hasHalfPrecision: false, memoryGigabytes: 4 }).id).toBe('Qwen3.5-2B-q4f32_1-MLC');
  const { prebuiltAppConfig } = await import('@mlc-ai/web-llm');
  for (const { id, memoryGigabytes } of [true, false].flatMap((hasHalfPrecision) =>
    embeddedModels({ hasHalfPrecision, memoryGigabytes: 0 }),
  )) {
    expect(
      prebuiltAppConfig.model_list.find(({ model_id }) => model_id === id)!.vram_required_MB! / 1000,
    ).toBeLessThanOrEqual(memoryGigabytes);
  }
});
