import { createResource, createSignal, For, type JSX, Show } from 'solid-js';
import { sum } from '../../engine/collections';
import { Pending } from '../components/problem';
import { askUser } from '../components/question-dialog';
import { sizeText } from '../state/format';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';
import { deleteBrowserWiki, rebuildIndex, tab } from '../state/wikis';

const PARTS = {
  pages: 'Pages',
  originals: 'Originals',
  extracted: 'Extracted text',
  history: 'History, chats and costs',
  removed: 'Removed originals',
} as const;

async function confirmDeletion(): Promise<void> {
  const { name } = tab().wiki!;
  const reply = await askUser({
    title: `Delete “${name}”?`,
    message: 'Its pages, originals and history go for good. This cannot be undone, except from a backup.',
    field: { label: 'Type its name to confirm', type: 'text' },
    choices: ['Delete for good'],
  });
  if (reply?.value.trim() === name) await deleteBrowserWiki();
  else if (reply) toast({ message: 'That is not its name, so nothing was deleted.' });
}

export function StorageSettings(): JSX.Element {
  // Measuring reads the size of every file, so it waits to be asked for.
  const [isMeasured, setMeasured] = createSignal(false);
  const use = query('storage_use', () => (isMeasured() ? {} : undefined), []);
  const [browser, { refetch }] = createResource(async () => ({
    ...(await navigator.storage.estimate()),
    isKept: await navigator.storage.persisted(),
  }));
  const total = (): number => sum(Object.values(use() ?? {}), (bytes) => bytes);
  const persist = async (): Promise<void> => {
    if (await navigator.storage.persist()) await refetch();
    else toast({ message: 'The browser said no. Most agree once Ibid is installed or bookmarked.' });
  };
  return (
    <section class="settings">
      <h2>Storage</h2>
      <p>
        {tab().wiki?.inBrowser
          ? "This wiki is in this browser's private storage."
          : `This wiki is the folder “${tab().wiki?.name}” on your disk.`}
      </p>
      <Show when={use()} fallback={isMeasured() && <Pending of={use} />}>
        {(sizes) => (
          <div class="sizes">
            <For each={Object.keys(PARTS) as (keyof typeof PARTS)[]}>
              {(part) => (
                <>
                  <span>{PARTS[part]}</span>
                  <meter value={sizes()[part]} max={total() || 1} aria-label={PARTS[part]} />
                  <small>{sizeText(sizes()[part])}</small>
                </>
              )}
            </For>
          </div>
        )}
      </Show>
      <Show when={browser.latest}>
        {(estimate) => (
          <p class="muted">
            In this browser Ibid uses {sizeText(estimate().usage ?? 0)} of the {sizeText(estimate().quota ?? 0)}{' '}
            allowed, for the app, indexes, models and wikis kept here.{' '}
            {estimate().isKept ? 'The browser will keep it.' : 'The browser may clear it when the disk is full.'}
          </p>
        )}
      </Show>
      <div class="row">
        <Show when={!isMeasured()}>
          <button onClick={() => setMeasured(true)}>Measure the folder</button>
        </Show>
        <Show when={browser.latest?.isKept === false}>
          <button onClick={() => attempt(persist)}>Ask the browser to keep it</button>
        </Show>
        <button title="Reads the folder again from nothing. No file is altered." onClick={() => attempt(rebuildIndex)}>
          Rebuild the index
        </button>
        <Show when={tab().wiki?.inBrowser}>
          <button class="quiet danger" onClick={() => attempt(confirmDeletion)}>
            Delete this wiki…
          </button>
        </Show>
      </div>
    </section>
  );
}
