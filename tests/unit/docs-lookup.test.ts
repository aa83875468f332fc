import { expect, onTestFinished, test } from 'vitest';
import { openEngine } from '../support/node-engine';
import { LONG_README, startRegistry } from '../support/registry';

async function withRegistry() {
  const [engine, registry] = [await openEngine(), await startRegistry()];
  onTestFinished(registry.close);
  await engine.call('set_registries', registry.addresses);
  return { ...engine, registry, lookUp: (name, more = {}) => engine.call('lookup_docs', { name, ...more }) };
}

test('each version of an npm package is kept, is read offline after a wiped cache, and compiles', async () => {
  const { lookUp, registry, reopen, call, claims } = await withRegistry();
  const latest = await lookUp('@acme/burrow');
  expect(latest).toMatchObject({ version: '2.0.0', cached: false, text: expect.stringContaining('dead letter') });
  expect((await lookUp('npm:@acme/burrow@1.0.0')).text).toContain('The first release drops');

  registry.close();
  await reopen({ wipe: true });
  expect(await lookUp('@acme/burrow')).toEqual({ ...latest, cached: true });
  expect(await call('lookup_docs', { name: '@acme/burrow', version: '1.0.0' }, 'agent')).toMatchObject({
    cached: true,
  });
  await expect(lookUp('@acme/burrow', { refresh: true })).rejects.toMatchObject({ code: 'unreachable' });

  expect((await call('context', { goal: 'use burrow', budget: 500 })).markdown).toContain('Docs: @acme/burrow 2.0.0');
  await call('compile', { paths: [latest.source] });
  expect((await claims()).map(({ text }) => text).join(' ')).toContain('after 3 attempts');
  expect((await call('list_docs')).docs.map(({ compiled }) => compiled)).toEqual([false, true]);
});

test('a README that the registry has cut is read whole from the archive, and an agent pages through it', async () => {
  const { lookUp, call } = await withRegistry();
  const { text } = await lookUp('wide');
  expect(text).toContain(LONG_README.trim());
  const first = await call('lookup_docs', { name: 'wide' }, 'agent');
  const second = await call('lookup_docs', { name: 'wide', offset: first.next }, 'agent');
  expect([first.text + second.text, second.next]).toEqual([text, undefined]);
});

test('a PyPI name is found in any spelling, and a web address is kept too', async () => {
  const { lookUp, registry } = await withRegistry();
  expect((await lookUp('Tiny_Jobs', { ecosystem: 'pypi' })).text).toContain('release 0.9');
  expect((await lookUp('tiny.jobs==0.8')).text).toContain('release 0.8');
  expect((await lookUp('pypi:tiny-jobs')).cached).toBe(true);
  expect((await lookUp(`${registry.url}/guide.md`)).text).toContain('A durable queue survives');
  expect((await lookUp(`${registry.url}/guide.md?utm_source=x`)).cached).toBe(true);
});

test('a Go package gives its synopsis, exported signatures and doc comments, and nothing private', async () => {
  const { lookUp } = await withRegistry();
  const { text, summary, version } = await lookUp('example.test/Acme/kit/retry');
  expect([version, summary]).toEqual(['v1.4.0', 'Package retry calls a function until it succeeds.']);
  expect(text.match(/^##+ .*/gm)).toEqual([
    '### Usage',
    '## const MaxAttempts',
    '## func Do',
    '## type Policy',
    '## func Policy.Next',
  ]);
  expect(text).toContain('Call Do with a \\<policy>:\n\n```go\nretry.Do(fn)\n```');
  expect(text).toContain('func Do(\n\tfn func() error,\n) error\n```\n\nDo calls fn until it returns nil.');
  expect(text).toContain('\t// Delay is the first pause.\n\tDelay int\n\tio.Closer\n}');
  expect(text).toContain(
    'func (p *Policy[T]) Next(attempt int) (pause int, ok bool)\n```\n\nNext gives the next pause.',
  );
  expect(text).not.toMatch(/private|bodyOnly|helper|TestOnly|Generator|Inner|Copyright|noinline|not a doc/);
  expect(await lookUp('made/up')).toMatchObject({ version: 'go1.25.10', text: expect.stringContaining('Rise rises.') });
});

test('a wrong name or version gets its cause, and leaves nothing behind', async () => {
  const { lookUp, disk } = await withRegistry();
  const codes = {
    absent: 'not_found',
    '@acme/burrow@9.9.9': 'not_found',
    garbled: 'bad_reply',
    'wide@^1': 'invalid_arguments',
    'a/../b': 'invalid_arguments',
  };
  for (const [name, code] of Object.entries(codes)) await expect(lookUp(name), name).rejects.toMatchObject({ code });
  expect(disk.files()).toEqual([]);
});
