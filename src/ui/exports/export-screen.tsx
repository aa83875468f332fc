import { createSignal, For, type JSX, Show } from 'solid-js';
import type { FormatName } from '../../engine/exports/formats';
import type { ArgumentsOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { Screen } from '../components/screen';
import { Select } from '../components/select';
import { BackupSection } from '../settings/backup';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';
import { tab } from '../state/wikis';
import { download } from './download';
import './export.css';

async function saveInFolder(choice: ArgumentsOf<'export'>): Promise<void> {
  const { files, setAside } = await call('export', choice);
  const aside =
    setAside.length > 0 ? ` ${plural(setAside.length, 'file')} that you had edited moved to .ibid/removed/.` : '';
  toast({ message: `Wrote ${plural(files.length, 'file')} to exports/${choice.format}/.${aside}` });
}

async function saveAsDownload(choice: ArgumentsOf<'export'>): Promise<void> {
  download((await call('pack_export', choice)).file);
}

export default function ExportScreen(): JSX.Element {
  const offered = query('list_export_formats', () => ({}));
  const [status, setStatus] = createSignal('');
  const [originals, setOriginals] = createSignal('');
  const [busy, setBusy] = createSignal<FormatName>();
  const run = (format: FormatName, save: typeof saveInFolder): void => {
    setBusy(format);
    const choice = {
      format,
      status: status() || undefined,
      originals: originals() ? originals() === 'yes' : undefined,
    };
    attempt(() => save(choice).finally(() => setBusy(undefined)));
  };
  return (
    <Screen
      title="Export"
      lede="Take the wiki's pages and notes elsewhere. Withheld and staged pages stay here."
      failure={offered.failure()}
    >
      <div class="fields">
        <label>
          Pages
          <Select
            none="All but archived"
            options={Object.fromEntries(
              offered()?.statuses.map((name) => [
                name,
                name === 'none' ? 'Only those with no status' : `Only ${name}`,
              ]) ?? [],
            )}
            onChange={setStatus}
          />
        </label>
        <label>
          Original documents
          <Select
            none="In a vault or bundle, not in a website"
            options={{ yes: 'In a website too', no: 'Leave them out' }}
            onChange={setOriginals}
          />
        </label>
      </div>
      <ul class="list formats">
        <For each={offered()?.formats}>
          {({ name, title, description }) => (
            <li class="row spread">
              <div>
                <strong>{title}</strong>
                <p>{busy() === name ? 'Exporting…' : description}</p>
              </div>
              <fieldset class="row" disabled={!!busy()} aria-label={title}>
                <Show when={!tab().wiki?.inBrowser}>
                  <button class="quiet" onClick={() => run(name, saveInFolder)}>
                    Save in folder
                  </button>
                </Show>
                <button onClick={() => run(name, saveAsDownload)}>Download</button>
              </fieldset>
            </li>
          )}
        </For>
      </ul>
      <BackupSection />
    </Screen>
  );
}
