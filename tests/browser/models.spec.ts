import { createHash } from 'node:crypto';
import { drop } from '../support/browser';
import { gazetteer, SURVEY } from '../support/documents';
import { startStandInModel } from '../support/stand-in-model';
import { expect, test } from './fixtures';

test('a person tests a key, sees why a job failed, retries it, and recompiles what was quoted', async ({ app }) => {
  const { page } = app;
  const model = await startStandInModel();
  model.behave = ({ headers }) =>
    headers.authorization === 'Bearer right' ? undefined : { status: 401, body: { error: { message: 'Bad key' } } };
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });

  await page.getByRole('link', { name: 'Settings' }).click();
  const form = page.getByRole('form', { name: 'Model', exact: true });
  await form.getByLabel('Provider').selectOption('openai-compatible');
  await form.getByLabel('Address').fill(model.url);
  await form.getByLabel('API key').fill('wrong');
  await form.getByLabel('Model name').fill('stand-in');
  await form.getByRole('button', { name: 'Test the connection' }).click();
  await expect(form.getByRole('status')).toContainText('refused the API key');
  await form.getByLabel('API key').fill('right');
  await form.getByRole('button', { name: 'Test the connection' }).click();
  await expect(form.getByRole('status')).toHaveText('The connection works.');
  await form.getByRole('button', { name: 'Use this model' }).click();
  await expect(form.getByRole('status')).toHaveText('Saved.');

  model.behave = () => ({ status: 429, body: { error: { code: 'insufficient_quota' } } });
  await page.getByRole('link', { name: 'Sources' }).click();
  await page.getByRole('button', { name: 'Recompile with stand-in' }).click();
  const job = page.getByRole('region', { name: 'Field Survey.md' });
  await expect(job).toContainText('out of credit');
  model.behave = () => undefined;
  await job.getByRole('button', { name: 'Retry' }).click();
  await expect(page.getByRole('main').getByText('openai-compatible/stand-in')).toBeVisible();
  model.close();
});

test('a large job shows its estimate before any call, and can be cancelled', async ({ app, model }) => {
  const { page } = app;
  model.behave = () => ({ hang: true });
  await app.openFolder();
  await drop(page, [app.desktop.write('lights.md', gazetteer(110))]);
  await expect(page.getByRole('dialog')).toContainText(/about \d+ model calls: \d+K tokens, price unknown/);
  expect(model.asked).toEqual([]);
  await page.getByRole('dialog').getByRole('button', { name: 'Compile' }).click();
  const job = page.getByRole('region', { name: 'lights.md' });
  await job.getByRole('button', { name: 'Cancel' }).click();
  await expect(job).toContainText('Cancelled');
  expect(await app.call('status')).toMatchObject({ pages: 0, sources: 1 });
});

test('every protocol works from the browser', async ({ app, model }) => {
  await app.openFolder();
  for (const provider of ['anthropic', 'openai', 'gemini', 'ollama']) {
    await app.call('test_model', { provider, baseUrl: model.url, model: 'stand-in', apiKey: 'key' });
  }
  expect(model.asked.map(({ protocol }) => protocol)).toEqual(['anthropic', 'openai', 'gemini', 'ollama']);
});

test('signing in to OpenRouter proves the challenge and stores the key', async ({ app }) => {
  const { page, context } = app;
  let challenge;
  await context.route('https://openrouter.ai/**', (route) => {
    const url = new URL(route.request().url());
    if (url.pathname === '/auth') {
      challenge = url.searchParams.get('code_challenge');
      return route.fulfill({
        contentType: 'text/html',
        body: `<a href="${url.searchParams.get('callback_url')}?code=granted">Authorize</a>`,
      });
    }
    const { code, code_verifier } = route.request().postDataJSON();
    const isProven = code === 'granted' && createHash('sha256').update(code_verifier).digest('base64url') === challenge;
    return route.fulfill({
      status: isProven ? 200 : 403,
      headers: { 'access-control-allow-origin': '*' },
      json: { key: 'issued' },
    });
  });
  await app.openFolder();
  await page.goto(`${app.url}#/settings?provider=openrouter`);
  await page.getByRole('button', { name: 'Sign in with OpenRouter' }).click();
  await page.getByRole('link', { name: 'Authorize' }).click();
  await expect(page.getByText('Signed in to OpenRouter.')).toBeVisible();
  expect(await app.call('has_key', { baseUrl: 'https://openrouter.ai' })).toEqual({ hasKey: true });
  expect(page.url()).not.toContain('granted');
});

test.describe('with a graphics adapter that lacks half precision', () => {
  test.use({ chromiumArgs: ['--enable-unsafe-webgpu'] });

  test('WebLLM offers a model that fits, with its size, and names the cause of a failed download', async ({ app }) => {
    await app.context.route(/^https:/, (route) => route.abort());
    await app.openFolder();
    await app.page.goto(`${app.url}#/settings?provider=webllm`);
    const form = app.page.getByRole('form', { name: 'Model', exact: true });
    await expect(form.getByRole('combobox').last()).toHaveValue('Qwen3.5-0.8B-q4f32_1-MLC');
    await expect(form).toContainText('GB to download');
    await form.getByRole('button', { name: 'Download and use' }).click();
    await expect(form.getByRole('status')).toContainText('could not be downloaded');
    expect((await app.call('get_models')).choices.default.provider).toBe('none');
  });
});
