import { useParams } from '@solidjs/router';
import { type JSX, Show } from 'solid-js';
import { Screen } from '../components/screen';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { go, hrefOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { RunCard } from './run-card';
import { runRoute } from './runs';

async function follow(message: string): Promise<void> {
  const { run } = await call('route_request', { message });
  if (run) go(runRoute(run));
}

export default function RunScreen(): JSX.Element {
  const parameters = useParams<{ id: string }>();
  const run = query('read_run', () => ({ id: parameters.id }), ['jobs']);
  return (
    <Screen title="Workflow" lede={run() && `Started ${dateTime(run()!.at)}${run()!.schedule ? ', on schedule' : ''}`}>
      <RunCard id={parameters.id} />
      <p class="row">
        <Show when={run()?.next}>
          {(next) => <button onClick={() => attempt(() => follow(next()))}>Next: {next()}</button>}
        </Show>
        <Show when={run()?.request.page}>{(path) => <a href={hrefOf({ path: path() })}>Open the page</a>}</Show>
        <a href="#/workflows">All workflows</a>
      </p>
    </Screen>
  );
}
