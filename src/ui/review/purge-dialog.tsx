import { createSignal, type JSX, Show } from 'solid-js';
import type { PurgeReport } from '../../engine/lint/purge';
import { plural } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import { openModal } from '../components/modals';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';

function Paths(props: { lede: string; paths: string[] }): JSX.Element {
  return (
    <Show when={props.paths.length > 0}>
      <div>
        <p>{props.lede}</p>
        <pre class="verbatim note">{props.paths.join('\n')}</pre>
      </div>
    </Show>
  );
}

function PurgeDialog(props: { finding?: string; found?: PurgeReport; close: () => void }): JSX.Element {
  const [report, setReport] = createSignal(props.found);
  const [isDone, setDone] = createSignal(false);
  const step = async ({ text }: Fields): Promise<void> => {
    if (isDone()) return props.close();
    const dryRun = !report();
    setReport(await call('purge', { finding: props.finding, text, dryRun }));
    setDone(!dryRun);
  };
  /** Enter finds the text. A second press must not also purge it. */
  const holdEnter = (event: KeyboardEvent): unknown => event.key === 'Enter' && report() && event.preventDefault();
  const startOver = (): void => {
    setReport(undefined);
    setDone(false);
  };
  return (
    <Dialog
      title="Purge"
      action={isDone() ? 'Close' : report() ? 'Purge for good' : 'Find it'}
      cancel={isDone() ? false : undefined}
      staysOpen
      submit={step}
      close={props.close}
    >
      <p>
        This blacks the text out of pages, your notes, extracted text, history, chats and caches. It cannot be undone.
      </p>
      <Show when={!props.finding}>
        <label>
          The exact text
          <input name="text" required minlength="6" autocomplete="off" onInput={startOver} onKeyDown={holdEnter} />
        </label>
      </Show>
      <Show when={report()}>
        {(found) => (
          <>
            <Paths
              lede={`${isDone() ? 'Scrubbed from' : 'It will be scrubbed from'} ${plural(found().scrubbed.length, 'file')}:`}
              paths={found().scrubbed}
            />
            <Paths lede="These still hold it, and are for you to edit or delete:" paths={found().remaining} />
            <Paths lede="These archives may hold it too:" paths={found().unsearched} />
            <p class="muted">Copies in git or in a backup are beyond Ibid's reach. If it is a key, revoke it.</p>
          </>
        )}
      </Show>
    </Dialog>
  );
}

/** Purges what a lint finding points at, or else a text that the user types. It shows where that is first. */
export async function purge(finding?: string): Promise<void> {
  const found = finding ? await call('purge', { finding, dryRun: true }) : undefined;
  await openModal((close) => <PurgeDialog finding={finding} found={found} close={close} />);
}
