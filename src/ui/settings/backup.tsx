import Archive from 'lucide-solid/icons/archive';
import { type JSX, Show } from 'solid-js';
import { downloadBackup, RestoreButton } from '../exports/backup';
import { showFailure } from '../state/toasts';
import { tab } from '../state/wikis';
import { createWork } from '../state/work';
import './settings.css';

export function BackupSection(): JSX.Element {
  const { run, isBusy } = createWork(showFailure);

  return (
    <section class="settings">
      <h2>Backup</h2>
      <Show when={tab().wiki?.inBrowser}>
        <p class="note">This wiki is kept in the browser's storage, and clearing the site's data deletes it.</p>
      </Show>
      <p class="muted">
        One zip file holds the pages, notes, originals and history, and no key. Restoring overwrites nothing: it fills
        this wiki if it is empty, and otherwise makes a new one in this browser.
      </p>
      <div class="row">
        <button disabled={isBusy()} onClick={() => run(downloadBackup)}>
          <Archive /> {isBusy() ? 'Packing…' : 'Download a backup'}
        </button>
        <RestoreButton />
      </div>
    </section>
  );
}
