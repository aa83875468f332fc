import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Ecosystem } from '../../engine/knowledge/docs/target';
import { compileSources } from '../state/adding';
import { call } from '../state/engine';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { attempt, toast } from '../state/toasts';

const ECOSYSTEMS = { npm: 'npm', pypi: 'PyPI', go: 'Go', url: 'Web' } satisfies Record<Ecosystem, string>;
const MIRRORS = { npm: 'npm', pypi: 'PyPI', go: 'Go modules', goSource: "Go's standard library" } as const;

type FormEvent = SubmitEvent & { currentTarget: HTMLFormElement };

/** The fields that were filled in. */
function submitted(event: FormEvent): Record<string, string> {
  event.preventDefault();
  return Object.fromEntries([...new FormData(event.currentTarget)].filter(([, value]) => value)) as Record<
    string,
    string
  >;
}

function Mirrors(): JSX.Element {
  const registries = query('get_registries', () => ({}));
  const save = (event: FormEvent): void => {
    const addresses = submitted(event);
    attempt(async () => {
      await call('set_registries', addresses);
      registries.refresh();
      toast({ message: 'Saved.' });
    });
  };
  return (
    <details>
      <summary>Where packages are looked up</summary>
      <form class="knowledge-form" onSubmit={save}>
        <small>Enter a mirror's address, or clear a field to use the public one.</small>
        <For each={Object.entries(MIRRORS)}>
          {([name, label]) => (
            <label>
              {label} <input name={name} type="url" value={registries()?.[name as keyof typeof MIRRORS] ?? ''} />
            </label>
          )}
        </For>
        <div class="row">
          <button>Save</button>
        </div>
      </form>
    </details>
  );
}

export function DocsTab(): JSX.Element {
  const kept = query('list_docs', () => ({}));
  const [isBusy, setBusy] = createSignal(false);
  const lookUp = (event: FormEvent): void => {
    const { name = '', ecosystem, version } = submitted(event);
    setBusy(true);
    attempt(async () => {
      const wanted = {
        name,
        version,
        ecosystem: ecosystem as Ecosystem | undefined,
        refresh: !version && navigator.onLine,
      };
      const { title } = await call('lookup_docs', wanted).finally(() => setBusy(false));
      kept.refresh();
      toast({ message: `${title} is kept.` });
    });
  };
  return (
    <>
      <form class="knowledge-form" onSubmit={lookUp}>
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
          <select name="ecosystem" aria-label="Ecosystem">
            <option value="">npm, or Go for a path</option>
            <For each={['npm', 'pypi', 'go'] as const}>
              {(name) => <option value={name}>{ECOSYSTEMS[name]}</option>}
            </For>
          </select>
          <input name="version" aria-label="Version" placeholder="Latest version" size="12" />
          <button class="primary" disabled={isBusy()}>
            {isBusy() ? 'Looking up…' : 'Look up'}
          </button>
        </div>
      </form>
      <ul class="list knowledge">
        <For each={kept()?.docs}>
          {({ source, title, ecosystem, summary, compiled }) => (
            <li>
              <div class="row spread">
                <a href={`#${routeOf({ path: source, kind: 'source' })}`}>{title}</a>
                <span class="badge">{ECOSYSTEMS[ecosystem]}</span>
                <Show when={!compiled} fallback={<span class="badge">Compiled</span>}>
                  <button onClick={() => attempt(() => compileSources([source]))}>Compile</button>
                </Show>
              </div>
              <p>{summary}</p>
            </li>
          )}
        </For>
      </ul>
      <Mirrors />
    </>
  );
}
