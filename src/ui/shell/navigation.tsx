import { A } from '@solidjs/router';
import Command from 'lucide-solid/icons/command';
import FilePlus from 'lucide-solid/icons/file-plus';
import House from 'lucide-solid/icons/house';
import MessageCircle from 'lucide-solid/icons/message-circle';
import Plus from 'lucide-solid/icons/plus';
import Search from 'lucide-solid/icons/search';
import { For, type JSX } from 'solid-js';
import { keysText } from '../palette/commands';
import { PALETTE_KEYS, setPaletteText } from '../palette/state';
import { createPage } from '../reading/page-actions';
import { MAIN_LINKS, OTHER_LINKS, type ScreenLink } from '../screens';
import { AddFilesButton } from '../sources/add-sources';
import { attempt } from '../state/toasts';
import { ModelBadge } from './model-badge';
import { PageList } from './page-list';
import { WikiSwitcher } from './wiki-switcher';

function Links(props: { links: ScreenLink[]; class?: string }): JSX.Element {
  return (
    <ul class={props.class}>
      <For each={props.links}>
        {({ name, route, icon: Icon, badge: Badge }) => (
          <li>
            <A href={route} end={route === '/'}>
              <Icon /> {name} {Badge && <Badge />}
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
      <Links links={MAIN_LINKS} />
      <Links links={OTHER_LINKS} class="second" />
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
