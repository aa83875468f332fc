import { type JSX, lazy, Match, Switch } from 'solid-js';
import { Toasts } from './components/toasts';
import { UpdatePrompt } from './components/update-prompt';
import { OtherTab } from './screens/other-tab';
import { Start } from './screens/start';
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
        <UpdatePrompt />
      </Toasts>
    </>
  );
}
