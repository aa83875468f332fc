import { type JSX, lazy, Match, Switch } from 'solid-js';
import { Toasts } from './shell/toasts';
import { TroubleNotice } from './shell/trouble-notice';
import { UpdatePrompt } from './shell/update-prompt';
import { OtherTab } from './shell/other-tab';
import { Start } from './shell/start';
import { tab } from './state/wikis';

const Workspace = lazy(async () => ({ default: (await import('./workspace')).Workspace }));

export function App(): JSX.Element {
  return (
    <>
      <Switch>
        <Match when={tab().state === 'open'}>
          <Workspace />
        </Match>
        <Match when={tab().state === 'elsewhere'}>
          <OtherTab />
        </Match>
        <Match when={tab().state === 'closed'}>
          <Start />
        </Match>
      </Switch>
      <Toasts>
        <TroubleNotice />
        <UpdatePrompt />
      </Toasts>
    </>
  );
}
