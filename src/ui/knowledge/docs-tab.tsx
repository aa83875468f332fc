import { For, type JSX, Show } from 'solid-js';
import type { Ecosystem } from '../../engine/knowledge/docs/target';
import { Form } from '../components/form';
import { PagedList } from '../components/paged-list';
import { Select } from '../components/select';
import { compileSources } from '../sources/adding';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { sourceHrefOf } from '../state/routes';
import { attempt, toast } from '../state/toasts';

const REGISTRIES = { npm: 'npm', pypi: 'PyPI', go: 'Go' };
const ECOSYSTEMS: Record<Ecosystem, string> = { ...REGISTRIES, url: 'Web' };
const MIRRORS = { npm: 'npm', pypi: 'PyPI', go: 'Go modules', goSource: "Go's standard library" } as const;

function Mirrors(): JSX.Element {
  const registries = query('get_registries', () => ({}));
  const save = async (addresses: Fields): Promise<void> => {
    await call('set_registries', Object.fromEntries(Object.entries(addresses).filter(([, address]) => address)));
    registries.refresh();
    toast({ message: 'Saved.' });
  };
  return (
    <details>
      <summary>Where packages are looked up</summary>
      <Form action="Save" submit={save}>
        <small>Enter a mirror's address, or clear a field to use the public one.</small>
        <For each={Object.entries(MIRRORS)}>
          {([name, label]) => (
            <label>
              {label} <input name={name} type="url" value={registries()?.[name as keyof typeof MIRRORS] ?? ''} />
            </label>
          )}
        </For>
      </Form>
    </details>
  );
}

export function DocsTab(): JSX.Element {
  const kept = query('list_docs', () => ({}));
  const lookUp = async ({ name = '', ecosystem, version }: Fields): Promise<void> => {
    const { title } = await call('lookup_docs', {
      name,
      version: version || undefined,
      ecosystem: (ecosystem as Ecosystem) || undefined,
      refresh: !version && navigator.onLine,
    });
    kept.refresh();
    toast({ message: `${title} is kept.` });
  };
  return (
    <>
      <Form action="Look up" busyAction="Looking up…" submit={lookUp}>
        <label>
          Package or address{' '}
          <input
            name="name"
            required
            autocapitalize="off"
            spellcheck={false}
            placeholder="express, net/http or https://…"
          />
        </label>
        <div class="row">
          <Select name="ecosystem" label="Ecosystem" none="npm, or Go for a path" options={REGISTRIES} />
          <input name="version" aria-label="Version" placeholder="Latest version" size="12" />
        </div>
      </Form>
      <PagedList class="list knowledge" each={kept()?.docs}>
        {({ source, title, ecosystem, summary, compiled }) => (
          <li>
            <div class="row spread">
              <a href={sourceHrefOf(source)}>{title}</a>
              <span class="badge">{ECOSYSTEMS[ecosystem]}</span>
              <Show when={!compiled} fallback={<span class="badge">Compiled</span>}>
                <button onClick={() => attempt(() => compileSources([source]))}>Compile</button>
              </Show>
            </div>
            <p>{summary}</p>
          </li>
        )}
      </PagedList>
      <Mirrors />
    </>
  );
}
