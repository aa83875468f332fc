import FolderOpen from 'lucide-solid/icons/folder-open';
import Globe from 'lucide-solid/icons/globe';
import X from 'lucide-solid/icons/x';
import { createResource, createSignal, For, type JSX, Show } from 'solid-js';
import { OPENING_LOCK } from '../../workers/host/opening-lock';
import { RestoreButton } from '../exports/backup';
import { openSample } from '../state/sample';
import { attempt } from '../state/toasts';
import { canPickFolder, forgetWiki, knownWikis, openWiki, pickFolder, startInBrowser } from '../state/wikis';
import './start.css';

export function Start(): JSX.Element {
  const [recent, { refetch }] = createResource(knownWikis);
  const [isOpening, setOpening] = createSignal(false);
  const open = (how: () => Promise<void>): void => {
    setOpening(true);
    attempt(() => navigator.locks.request(OPENING_LOCK, { mode: 'shared' }, how).finally(() => setOpening(false)));
  };
  document.title = 'Ibid';
  return (
    <main class="start">
      <p class="brand">
        <img src="icon.svg" alt="" width="32" height="32" /> Ibid
      </p>
      <h1>
        A wiki of your documents, where <mark>every sentence shows its source</mark>.
      </h1>
      <p class="pitch">
        Drop in papers and notes. Ibid writes linked Markdown pages, and each sentence opens the words it came from. It
        all runs in this browser, and nothing leaves your device unless you choose a hosted model.
      </p>
      <fieldset class="row" disabled={isOpening()}>
        <Show when={canPickFolder()}>
          <button class="primary large" onClick={() => open(pickFolder)}>
            <FolderOpen /> Open a folder
          </button>
        </Show>
        <button class="large" onClick={() => open(openSample)}>
          Try a sample
        </button>
        <button
          class="large"
          classList={{ quiet: canPickFolder(), primary: !canPickFolder() }}
          onClick={() => open(() => startInBrowser('My wiki'))}
        >
          Keep a wiki in this browser
        </button>
      </fieldset>
      <div class="restore">
        <RestoreButton class="link" />
      </div>
      <Show when={!canPickFolder()}>
        <p class="note">
          This browser cannot open folders, so your wiki is kept in its private storage. Clearing this site's data
          deletes it.
        </p>
      </Show>
      <Show when={recent()?.length}>
        <h2>Recent</h2>
        <ul class="recent">
          <For each={recent()}>
            {(wiki) => (
              <li class="row">
                <button class="quiet" disabled={isOpening()} onClick={() => open(() => openWiki(wiki))}>
                  {wiki.inBrowser ? <Globe /> : <FolderOpen />} {wiki.name}
                  <small>{wiki.inBrowser ? 'in this browser' : 'folder'}</small>
                </button>
                <Show when={!wiki.inBrowser}>
                  <button
                    class="icon"
                    aria-label="Take off this list"
                    onClick={() => attempt(() => forgetWiki(wiki).then(refetch))}
                  >
                    <X />
                  </button>
                </Show>
              </li>
            )}
          </For>
        </ul>
      </Show>
    </main>
  );
}
