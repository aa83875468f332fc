import { For, type JSX, Match, Show, Switch } from 'solid-js';
import { LAYOUT } from '../../engine/folder/layout';
import type { ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { Suggestions } from '../ask/suggestions';
import { Screen } from '../components/screen';
import { compileModel } from '../shell/model-badge';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { hrefOf } from '../state/routes';
import { tab } from '../state/wikis';
import { FirstSteps } from './first-steps';
import { ModelChoice } from './model-choice';
import { ChangesTile, CostTile, HealthTile } from './tiles';
import { WaitingDecisions } from './waiting-decisions';
import './home.css';

type Status = ResultOf<'status'>;

const LATEST_CHANGES = 5;

function counts({ pages, claims, sources }: Status): string {
  return [plural(pages, 'page'), plural(claims, 'cited claim'), plural(sources, 'source')].join(' · ');
}

function Dashboard(props: { status: Status }): JSX.Element {
  const activity = query('recent_activity', () => ({}));
  const latest = query('list_changes', () => ({ limit: LATEST_CHANGES }));
  const model = compileModel();
  return (
    <Show when={activity()}>
      {(recent) => (
        <>
          <WaitingDecisions />
          <div class="tiles">
            <HealthTile status={props.status} />
            <ChangesTile activity={recent()} />
            <CostTile activity={recent()} />
          </div>
          <Suggestions />
          <div class="row spread home-heading">
            <h2>Updated lately</h2>
            <Show when={props.status.claims}>
              <a href={hrefOf({ path: LAYOUT.overview })}>Overview</a>
              <a href={hrefOf({ path: LAYOUT.index })}>Index of all pages</a>
            </Show>
          </div>
          <ul class="cards">
            <For each={recent().pages}>
              {(page) => (
                <li>
                  <a href={hrefOf(page)} dir="auto">
                    <strong>{page.title}</strong>
                    <span>{page.summary}</span>
                    <Show when={page.status === 'contradicted'}>
                      <span class="badge warn">Contested</span>
                    </Show>
                  </a>
                </li>
              )}
            </For>
          </ul>
          <Show when={latest()?.changes.length}>
            <div class="row spread home-heading">
              <h2>What changed</h2>
              <a href="#/history">All changes</a>
            </div>
            <ul class="list brief">
              <For each={latest()!.changes}>
                {({ reason, at }) => (
                  <li class="row spread">
                    <bdi>{reason}</bdi> <small>{dateTime(at)}</small>
                  </li>
                )}
              </For>
            </ul>
          </Show>
          <Show when={!model()}>
            <details class="note">
              <summary>
                Quote mode: pages are the sources' own sentences. Choose a model to have them written as articles.
              </summary>
              <ModelChoice />
            </details>
          </Show>
        </>
      )}
    </Show>
  );
}

export function Home(): JSX.Element {
  const status = query('status', () => ({}));
  return (
    <Screen
      wide
      title={tab().wiki?.name ?? ''}
      failure={status.failure()}
      lede={
        <Show when={status()}>
          {(shown) => <>{shown().pages ? counts(shown()) : 'A new wiki. Only the last step is needed.'}</>}
        </Show>
      }
    >
      <Switch>
        <Match when={status()?.pages === 0}>
          <FirstSteps />
        </Match>
        <Match when={status()}>{(shown) => <Dashboard status={shown()} />}</Match>
      </Switch>
      <Show when={tab().wiki?.inBrowser && status()}>
        <p class="note">
          This wiki is kept in this browser's private storage, not in a folder. Clearing this site's data deletes it, so{' '}
          <a href="#/settings?heading=Backup">download a backup</a> now and then.
        </p>
      </Show>
    </Screen>
  );
}
