import ChevronsUpDown from 'lucide-solid/icons/chevrons-up-down';
import FolderOpen from 'lucide-solid/icons/folder-open';
import Globe from 'lucide-solid/icons/globe';
import { createResource, For, type JSX, Show } from 'solid-js';
import { Menu } from '../components/menu';
import { askUser } from '../components/question-dialog';
import { attempt } from '../state/toasts';
import { canPickFolder, closeWiki, knownWikis, openWiki, pickFolder, startInBrowser, tab } from '../state/wikis';

async function nameAndStart(): Promise<void> {
  const reply = await askUser({
    title: 'New wiki in this browser',
    message:
      "It is kept in this browser's private storage. Clearing this site's data deletes it, so back it up from Settings.",
    field: { label: 'Name', type: 'text' },
    choices: ['Create'],
  });
  if (reply) await startInBrowser(reply.value);
}

export function WikiSwitcher(): JSX.Element {
  const [known] = createResource(knownWikis);
  const face = (
    <>
      <img src="icon.svg" alt="" width="24" height="24" />
      <span dir="auto">{tab().wiki?.name}</span>
      <ChevronsUpDown />
    </>
  );
  return (
    <Menu label={`${tab().wiki?.name}: switch wiki`} class="wiki-name quiet" face={face}>
      <For each={known()?.filter(({ id }) => id !== tab().wiki?.id)}>
        {(wiki) => (
          <button onClick={() => attempt(() => openWiki(wiki))}>
            {wiki.inBrowser ? <Globe /> : <FolderOpen />} <bdi>{wiki.name}</bdi>
          </button>
        )}
      </For>
      <hr />
      <Show when={canPickFolder()}>
        <button onClick={() => attempt(pickFolder)}>Open another folder…</button>
      </Show>
      <button onClick={() => attempt(nameAndStart)}>New wiki in this browser…</button>
      <button onClick={() => attempt(closeWiki)}>Close this wiki</button>
    </Menu>
  );
}
