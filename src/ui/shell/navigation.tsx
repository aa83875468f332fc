import { A } from '@solidjs/router';
import Command from 'lucide-solid/icons/command';
import FilePlus from 'lucide-solid/icons/file-plus';
import House from 'lucide-solid/icons/house';
import MessageCircle from 'lucide-solid/icons/message-circle';
import Plus from 'lucide-solid/icons/plus';
import Search from 'lucide-solid/icons/search';
import { For, type JSX } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { keysText } from '../palette/commands';
import { SCREENS } from '../routes';
import { createPage } from '../state/page-actions';
import { PALETTE_KEYS, setPaletteText } from '../state/palette';
import { attempt } from '../state/toasts';
import { AddFilesButton } from '../sources/add-sources';
import { ModelBadge } from './model-badge';
import { PageList } from './page-list';
import { WikiSwitcher } from './wiki-switcher';

const SECOND_GROUP = 50;

function Links(props: { isSecond: boolean }): JSX.Element {
  return (
    <ul classList={{ second: props.isSecond }}>
      <For each={SCREENS.filter(({ link }) => link && link.order >= SECOND_GROUP === props.isSecond)}>
        {({ path, link }) => (
          <li>
            <A href={path} end={path === '/'}>
              <Dynamic component={link!.icon} /> {link!.name} <Dynamic component={link!.badge} />
            </A>
          </li>
        )}
      </For>
    </ul>
  );
}

export function Navigation(): JSX.Element {
  return (
    <nav class="navigation" aria-label="Wiki">
      <WikiSwitcher />
      <button class="one-box" onClick={() => setPaletteText('')}>
        <Command /> <span>Find or do…</span> <kbd>{keysText(PALETTE_KEYS)}</kbd>
      </button>
      <AddFilesButton />
      <Links isSecond={false} />
      <Links isSecond />
      <div class="row spread list-heading">
        <h2>Pages</h2>
        <button class="icon" aria-label="New page" title="New page (N)" onClick={() => attempt(() => createPage())}>
          <FilePlus />
        </button>
      </div>
      <PageList />
      <ModelBadge />
    </nav>
  );
}

/** What a phone is for, under the thumb. */
export function TabBar(): JSX.Element {
  return (
    <nav class="tab-bar" aria-label="Main tasks">
      <A href="/" end>
        <House /> Home
      </A>
      <A href="/search">
        <Search /> Search
      </A>
      <A href="/ask">
        <MessageCircle /> Ask
      </A>
      <A href="/sources">
        <Plus /> Add
      </A>
    </nav>
  );
}
