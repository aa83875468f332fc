import Upload from 'lucide-solid/icons/upload';
import type { JSX } from 'solid-js';
import { plural } from '../../engine/text/words';
import { call } from '../state/engine';
import { showFailure, toast } from '../state/toasts';
import { closeWiki, knownWikis, openBrowserWiki, tab } from '../state/wikis';
import { createWork } from '../state/work';
import { download } from './download';

const NAMED = 3;

function report(done: string, leftOut: string[]): void {
  if (leftOut.length === 0) return toast({ message: done });
  const more = leftOut.length > NAMED ? ` and ${plural(leftOut.length - NAMED, 'other')}` : '';
  toast({ message: `${done} Left out: ${leftOut.slice(0, NAMED).join(', ')}${more}.` });
}

export async function downloadBackup(): Promise<void> {
  const { file, files, leftOut } = await call('backup', {});
  download(file);
  report(`Backed up ${plural(files, 'file')} as ${file.name}.`, leftOut);
}

/** Into the open wiki if that is empty, and otherwise into a new one that is kept in this browser. */
async function restoreBackup(file: File): Promise<void> {
  const taken = (await knownWikis()).map(({ name }) => name);
  const { name } = await call('check_backup', { file, taken });
  const status = tab().state === 'open' ? await call('status', {}) : undefined;
  if (!status || status.pages + status.sources > 0) {
    if (status) await closeWiki();
    void navigator.storage.persist();
    await openBrowserWiki(name);
  }
  const { files, leftOut } = await call('restore_backup', { file });
  report(`Restored ${plural(files, 'file')} into “${tab().wiki?.name}”.`, leftOut);
}

/** Works with or without an open wiki. */
export function RestoreButton(props: { class?: string }): JSX.Element {
  const { run, isBusy } = createWork(showFailure);
  let picker: HTMLInputElement | undefined;
  const restorePicked = (): void => {
    const file = picker!.files?.[0];
    if (!file) return;
    picker!.value = '';
    void run(() => restoreBackup(file));
  };
  return (
    <>
      <button class={props.class} disabled={isBusy()} onClick={() => picker!.click()}>
        <Upload /> {isBusy() ? 'Restoring…' : 'Restore a backup'}
      </button>
      <input
        ref={(input) => (picker = input)}
        type="file"
        accept=".zip"
        aria-label="Backup to restore"
        hidden
        onChange={restorePicked}
      />
    </>
  );
}
