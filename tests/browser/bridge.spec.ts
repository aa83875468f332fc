import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { WebSocket, WebSocketServer } from 'ws';
import { SURVEY } from '../support/documents';
import { type IbidCommand, ibidCommand } from '../support/launcher';
import { type App, test as base, expect } from './fixtures';

const test = base.extend<{ ibid: IbidCommand }>({
  async ibid({ chromiumArgs: _unused }, use) {
    const ibid = await ibidCommand();
    await use(ibid);
    ibid.close();
  },
});

const DECISION = {
  title: 'Inspect the dam yearly',
  status: 'accepted',
  decision: 'Kestrel Dam is inspected each spring.',
};
const agentsIn = ({ page }: App) => page.locator('#agents');

async function pair(app: App, code: string) {
  await app.page.goto(`${app.url}#/settings`);
  await agentsIn(app).getByLabel('Pairing code').fill(code);
  await agentsIn(app).getByRole('button', { name: 'Pair' }).click();
}

async function connectClient({ script, env }: IbidCommand, more = {}) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [script, 'mcp'], env: { ...env, ...more } }),
  );
  return client;
}

test('the official MCP client lists tools, searches, has a write approved and gets context', async ({ app, ibid }) => {
  await app.openFolder();
  await app.call('add_source', { title: 'Field Survey', text: SURVEY });
  await pair(app, (await ibid.run(['pair', app.url])).out);
  const client = await connectClient(ibid);
  const use = async (name: string, args: object) => {
    const { content, isError } = await client.callTool({ name, arguments: { ...args } });
    return isError ? content[0].text : JSON.parse(content[0].text);
  };
  try {
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual((await app.call('list_agent_tools')).tools.map(({ name }) => name));
    expect(tools).toHaveLength(16);
    expect((await use('search', { query: 'concrete gravity dam' })).hits.map(({ path }) => path)).toContain(
      'wiki/kestrel-dam.md',
    );
    await expect(agentsIn(app).getByRole('status')).toContainText('Connected');

    const declined = use('record_decision', DECISION);
    await app.page.getByRole('button', { name: 'Decline' }).click();
    expect(await declined).toBe('declined: The user declined this.');
    expect(app.disk.has('wiki/decisions')).toBe(false);

    const patience = new AbortController();
    const abandoned = client.callTool({ name: 'record_decision', arguments: DECISION }, { signal: patience.signal });
    await expect(app.page.getByRole('dialog')).toBeVisible();
    patience.abort();
    await expect(abandoned).rejects.toThrow();
    await expect(app.page.getByRole('dialog')).toBeHidden();

    const approved = use('record_decision', DECISION);
    await expect(app.page.getByRole('dialog')).toContainText(DECISION.decision);
    await app.page.getByRole('button', { name: 'Approve' }).click();
    expect(app.disk.read((await approved).path)).toContain(DECISION.decision);
    const { markdown } = await use('context', { goal: 'Kestrel Dam', budget: 1500 });
    expect(markdown).toContain(DECISION.decision);
    expect(markdown).toContain('74 metres high');
  } finally {
    await client.close();
  }
});

test('scripts call operations as an agent and hear of changes, whichever command holds the port', async ({
  app,
  ibid,
}) => {
  await app.openFolder();
  await pair(app, (await ibid.run(['pair', app.url])).out);
  const calls = await Promise.all([1, 2, 3].map(() => ibid.run(['call', 'status'])));
  expect(calls.map(({ code, out, err }) => (code ? err : JSON.parse(out).pages))).toEqual([0, 0, 0]);

  const server = await ibid.start(['--no-open']);
  const events = await ibid.start(['events']);
  await server.stop();
  expect(await ibid.run(['call', 'set_model', '{"provider":"none"}'])).toMatchObject({
    code: 1,
    err: expect.stringContaining('forbidden'),
  });
  expect((await ibid.run(['call', 'search', '{oops'])).code).toBe(2);

  const added = ibid.run(['call', 'add_source', JSON.stringify({ title: 'Field Survey', text: SURVEY })]);
  await app.page.getByRole('button', { name: 'Always allow' }).click();
  const { change } = JSON.parse((await added).out);
  await expect
    .poll(() => events.lines.map((line) => JSON.parse(line)))
    .toContainEqual(
      expect.objectContaining({ type: 'change', id: change, paths: expect.arrayContaining(['wiki/kestrel-dam.md']) }),
    );
  await agentsIn(app).getByRole('button', { name: 'Ask again' }).click();
  await expect(agentsIn(app)).not.toContainText('add_source');
});

test('a wrong token and a foreign origin are refused, and with no tab an agent is told what to open', async ({
  app,
  ibid,
}) => {
  const impatient = { IBID_TAB_WAIT_MS: '200' };
  await ibid.run(['pair', app.url]);
  if (process.platform !== 'win32') expect(statSync(join(ibid.home, 'bridge.json')).mode & 0o077).toBe(0);
  await ibid.start(['--no-open'], impatient);
  const foreign = new WebSocket(`ws://127.0.0.1:${ibid.port}/bridge`, { origin: 'https://other.test' });
  expect((await once(foreign, 'error'))[0].message).toContain('403');
  expect((await ibid.run(['call', 'status'], { IBID_HOME: join(ibid.home, 'other') })).err).toContain('wrong_token');

  await app.openFolder();
  await pair(app, `${ibid.port}-${'0'.repeat(48)}`);
  await expect(agentsIn(app).getByRole('status')).toContainText('refused');
  const client = await connectClient(ibid);
  const result = await client.callTool({ name: 'search', arguments: { query: 'dam' } }).finally(() => client.close());
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(`Open ${app.url}`) }] });
});

test('the tab gives neither its token nor an answer to a program that only holds the port', async ({ app, ibid }) => {
  const code = (await ibid.run(['pair', app.url])).out;
  const stranger = new WebSocketServer({ host: '127.0.0.1', port: ibid.port });
  await app.openFolder();
  const [[socket]] = await Promise.all([once(stranger, 'connection'), pair(app, code)]);
  const heard: string[] = [];
  socket.on('message', (data) => heard.push(String(data)));
  for (const message of [
    { type: 'challenge', nonce: '1' },
    { type: 'welcome', proof: 'guess' },
    { type: 'call', id: '1', name: 'status' },
  ])
    socket.send(JSON.stringify(message));
  await once(socket, 'close');
  stranger.close();
  expect(heard.map((data) => JSON.parse(data).type)).toEqual(['hello']);
  expect(heard.join()).not.toContain(code.split('-')[1]);
});

test.describe('in a browser with WebMCP', () => {
  test.use({ chromiumArgs: ['--enable-features=WebMCP,WebMCPTesting'] });

  test("the tools are registered, and act as an agent's", async ({ app }) => {
    // A Chromium from before WebMCP gets a stand-in.
    await app.page.evaluate(`document.modelContext ??= {
      tools: [],
      registerTool(tool) { this.tools.push(tool); },
      async getTools() { return this.tools; },
      executeTool: async (tool, args) => JSON.stringify(await tool.execute(args)),
    }; undefined`);
    await app.openFolder();
    const names = () =>
      app.page.evaluate(`document.modelContext.getTools().then((tools) => tools.map(({ name }) => name))`);
    await expect.poll(names).toHaveLength(16);
    const recorded = app.page.evaluate(`document.modelContext.getTools().then((tools) =>
      document.modelContext.executeTool(tools.find(({ name }) => name === 'record_decision'), ${JSON.stringify(DECISION)}))`);
    await app.page.getByRole('button', { name: 'Approve' }).click();
    expect(await recorded).toContain('wiki/decisions/0001-inspect-the-dam-yearly.md');
  });
});
