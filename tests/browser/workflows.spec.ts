import { approveButton, approveUntil } from '../support/approve';
import { inventedCitations } from '../support/invariants';
import {
  addAll,
  BRIDGE,
  contradictThreePages,
  DAM,
  MILL,
  resolverReply,
  RIVALS,
  SOURCES,
  startWeb,
} from '../support/workflows';
import { type App, expect, test } from './fixtures';

async function complete(app: App, name: string, args = {}) {
  const { status, summary } = await approveUntil(app.page, app.call('run_workflow', { name, ...args }));
  expect(status, summary).toBe('completed');
  return summary as string;
}

async function edit(app: App, path: string, change: (text: string) => string) {
  app.disk.edit(path, change);
  await app.call('settle');
}

test('the chip in chat takes three contradicted pages of both kinds to none, and one can be rolled back', async ({
  app,
  model,
}) => {
  const { page, disk, call } = app;
  await app.openFolder();
  await contradictThreePages(call, model);
  model.behave = (asked) => (asked.stage === 'workflow_step' ? resolverReply(asked) : undefined);
  const [dam, calls] = [disk.read(DAM), model.asked.length];

  await page.getByRole('navigation').getByRole('link', { name: 'Ask' }).click();
  await page.getByRole('button', { name: 'Resolve 3 contradicted pages' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Holm Mill.*Kestrel Dam.*Tarn Bridge.*7\.8K tokens/);
  expect(model.asked).toHaveLength(calls);
  const summary = page.locator('.run-summary');
  await approveUntil(page, summary.waitFor());
  await expect(summary).toContainText(/3 of 3 done.*contradicted: 0, stale: 0, archived: 0, disputes: 0$/);
  await expect(page.getByRole('textbox', { name: 'Question' })).toHaveValue('Lint the wiki');
  expect(disk.read(MILL)).not.toContain('withheld');
  expect(JSON.stringify(disk.snapshot('.ibid/changes'))).not.toContain('dismiss');
  expect(inventedCitations(disk)).toEqual([]);

  const { changes } = await call('list_changes');
  await call('undo', { change: changes.find(({ reason }) => reason === 'Resolve Kestrel Dam (strategy: rewrite)').id });
  expect(disk.read(DAM)).toBe(dam);
  expect(await call('status')).toMatchObject({ disputes: 1, byStatus: { contradicted: 1 } });
});

test('every other workflow runs to its end, with no model', async ({ app }) => {
  const { disk, call } = app;
  const web = await startWeb({
    guild: '# Weir Lock\n\nWeir Lock is a canal lock. The engineer Ada Quill designed Weir Lock.',
  });
  const ran = new Set(['contradiction-resolver']);
  const run = (name: string, args = {}) => (ran.add(name), complete(app, name, args));
  await app.openFolder();
  await addAll(call, { ...SOURCES, 'Holm Mill': `${SOURCES['Holm Mill']} Flour went to Tarn Bridge by cart.` });

  await edit(app, 'sources/Tarn Bridge.md', (text) => text.replace('120', '125'));
  expect(await run('reingest-stale')).toContain('Tarn Bridge is active');
  expect(disk.read(BRIDGE)).toContain('125 metres');

  await edit(app, BRIDGE, (text) => `${text}\nSee [[Kestral Dam]] and [[Atlantis]].\n`);
  expect(await run('lint-report')).toContain('dangling-link: 2');
  await run('broken-links');
  expect(disk.read(BRIDGE)).toContain('See [[kestrel-dam|Kestral Dam]] and Atlantis.');

  await run('orphan-resolver');
  expect(disk.read(BRIDGE)).toContain('- [[holm-mill|Holm Mill]]');

  await edit(app, DAM, (text) => text.replace('“The spillway gates are corroded.”', '“The gates are new.”'));
  expect(inventedCitations(disk)).toHaveLength(1);
  await run('broken-citations');
  expect(disk.read(DAM)).toContain('“The spillway gates are corroded.”');

  await edit(app, MILL, (text) => `${text.replace('made of oak.[^', 'made of 40 oaks.[^')}\n## Empty\n`);
  await run('content-health');
  expect(disk.read(MILL)).not.toMatch(/40 oaks|## Empty/);

  disk.write('wiki/the-kestrel-dams.md', '---\ntitle: Kestrel Dams\naliases: [Old Kestrel]\n---\n\nI fished there.\n');
  await call('settle');
  await run('merge-duplicates');
  expect(disk.read(DAM)).toMatch(/Old Kestrel[^]*I fished there\./);

  await run('scaffold');
  for (const path of ['AGENTS.md', 'ROUTING.md', 'wiki/purpose.md']) expect(disk.has(path), path).toBe(true);

  await call('set_intake_settings', { search: { kind: 'searxng', address: web.url } });
  expect(await run('research-gap', { text: 'Who designed Weir Lock?' })).toMatch(/Answer: .*Ada Quill/);

  web.pages.guild += ' Weir Lock has two gates.';
  expect(await run('refresh-sources')).toContain('It has changed.');
  web.close();

  await run('decay');
  expect([...ran].sort()).toEqual((await call('list_workflows')).workflows.map(({ name }) => name).sort());
});

test("a run from a page's menu outlives its tab, and one that is cancelled writes nothing", async ({ app }) => {
  const { disk } = app;
  await app.openFolder();
  await addAll(app.call, { ...SOURCES, ...RIVALS });
  const before = disk.snapshot();
  await app.page.getByRole('navigation').getByRole('link', { name: 'Kestrel Dam' }).click();
  await app.page.getByRole('button', { name: 'Page actions' }).click();
  await app.page.getByRole('button', { name: 'Resolve contradictions' }).click();

  for (const heading of ['Resolve contradictions?', 'Resolve Kestrel Dam (strategy: rewrite)']) {
    await app.page.getByRole('heading', { name: heading }).waitFor();
    await app.page.reload();
    await app.page.getByRole('heading', { name: heading }).waitFor();
    expect(disk.snapshot()).toEqual(before);
    await approveButton(app.page).click();
  }
  await expect(app.page.locator('.run-summary')).toContainText('contradicted: 1');

  await app.page.getByRole('link', { name: 'All workflows' }).click();
  await app.page.getByRole('combobox', { name: 'Schedule: Lint' }).selectOption('week');
  await expect(app.page.getByText('Next run:')).toBeVisible();
  await app.page.keyboard.press('Control+k');
  await app.page.keyboard.type('>resolve contradictions');
  await app.page.getByRole('option', { name: /^Resolve contradictions/ }).click();
  await approveButton(app.page).click();
  await app.page.getByRole('button', { name: 'Cancel the workflow' }).click();
  await expect(app.page.locator('.run-summary')).toContainText('Cancelled.');
  expect(disk.read(BRIDGE)).toBe(before[BRIDGE]);
});
