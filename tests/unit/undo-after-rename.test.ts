import { expect, test } from 'vitest';
import { openEngine } from '../support/node-engine';

const RESOLUTIONS = {
  pick: (claims) => ({ winner: claims[1] }),
  scope: () => ({ scopes: ['the wall', 'the gates'] }),
  dismiss: () => ({}),
};

async function resolved(outcome: string) {
  const engine = await openEngine();
  await engine.add('River', '# Orm River\n\nOrm River is a river in the north. Orm River is 90 km long.');
  for (const year of [1987, 1989])
    await engine.add(
      `Report ${year}`,
      `Kestrel Dam is a concrete dam. Kestrel Dam was built on the Orm River in ${year}.`,
    );
  const [{ id, claims }] = (await engine.call('list_disputes')).disputes;
  return { ...engine, made: await engine.call('resolve_dispute', { id, outcome, ...RESOLUTIONS[outcome](claims) }) };
}

test.each(Object.keys(RESOLUTIONS))(
  'a dispute settled by %s is undone after its page was renamed twice',
  async (outcome) => {
    const { call, disk, made } = await resolved(outcome);
    await call('rename_page', { path: 'wiki/kestrel-dam.md', title: 'Old Dam' });
    await call('rename_page', { path: 'wiki/old-dam.md', title: 'The Dam' });
    await call('undo', made);
    expect(disk.read('wiki/the-dam.md')).toMatch(
      /title: The Dam[\s\S]*status: contradicted[\s\S]*Sources disagree:\n> - .*1987.*\n> - .*1989/,
    );
    expect(disk.read('wiki/the-dam.md')).not.toMatch(/Scope|Set aside/);
    expect(disk.has('wiki/kestrel-dam.md')).toBe(false);
    expect((await call('status')).disputes).toBe(1);
  },
);

test.each(Object.keys(RESOLUTIONS))(
  'a dispute settled by %s is undone after a page that it links to was renamed',
  async (outcome) => {
    const { call, disk, made } = await resolved(outcome);
    await call('rename_page', { path: 'wiki/orm-river.md', title: 'The Orm' });
    await call('undo', made);
    expect(disk.read('wiki/kestrel-dam.md')).toMatch(/Sources disagree:\n> - .*the-orm.*1987.*\n> - .*1989/);
    expect(disk.read('wiki/kestrel-dam.md')).not.toMatch(/Scope|Set aside/);
  },
);

test('undoing an edit of a page that has been deleted says so', async () => {
  const { call, made } = await resolved('pick');
  await call('delete_page', { path: 'wiki/kestrel-dam.md' });
  await expect(call('undo', made)).rejects.toThrow(/has since been deleted/);
});
