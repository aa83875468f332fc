import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Inbox } from '../../engine/lint/inbox';
import { plural } from '../../engine/text/words';
import { PageLink } from '../components/page-link';
import { PagedList } from '../components/paged-list';
import { Pending } from '../components/problem';
import { addSources } from '../sources/adding';
import { removeSource } from '../sources/revising';
import { call } from '../state/engine';
import { query } from '../state/query';
import { sourceHrefOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { commit } from '../state/undo';
import { reviewAdversarially } from './adversarial';
import { DisputeCard } from './dispute-card';
import { Group } from './group';
import { ProposalCard } from './proposal-card';
import { WarnedCard } from './warned-card';

const AT_ONCE = 20;

function Lists(props: { inbox: Inbox; onMore: () => void }): JSX.Element {
  const promote = (pages?: string[]): void =>
    commit(`${plural(pages?.length ?? props.inbox.counts.candidates, 'page')} promoted.`, () =>
      call('promote_candidates', { pages }),
    );
  return (
    <>
      <Group
        title="Changes that wait for approval"
        count={props.inbox.counts.proposals}
        shown={props.inbox.proposals.length}
        onMore={props.onMore}
      >
        <ul>
          <For each={props.inbox.proposals}>{(proposal) => <ProposalCard {...proposal} />}</For>
        </ul>
      </Group>
      <Group
        title="Disputes"
        count={props.inbox.counts.disputes}
        shown={props.inbox.disputes.length}
        onMore={props.onMore}
      >
        <ul>
          <For each={props.inbox.disputes}>{(dispute) => <DisputeCard {...dispute} />}</For>
        </ul>
      </Group>
      <Group
        title="Pages with warnings"
        count={props.inbox.counts.warned}
        shown={props.inbox.warned.length}
        onMore={props.onMore}
      >
        <ul>
          <For each={props.inbox.warned}>{(page) => <WarnedCard {...page} />}</For>
        </ul>
      </Group>
      <Group
        title="Staged pages"
        count={props.inbox.counts.candidates}
        shown={props.inbox.candidates.length}
        onMore={props.onMore}
        action={<button onClick={() => promote()}>Promote all</button>}
      >
        <ul class="list">
          <For each={props.inbox.candidates}>
            {({ page, title, summary, claims }) => (
              <li class="row spread">
                <div>
                  <PageLink page={page}>{title}</PageLink> <small>{plural(claims, 'claim')}</small>
                  <p dir="auto">{summary}</p>
                </div>
                <button
                  class="quiet"
                  onClick={() => commit('The page is discarded.', () => call('discard_candidates', { pages: [page] }))}
                >
                  Discard
                </button>
                <button onClick={() => promote([page])}>Promote</button>
              </li>
            )}
          </For>
        </ul>
      </Group>
      <Group
        title="Sources that changed or went missing"
        count={props.inbox.counts.sources}
        shown={props.inbox.sources.length}
        onMore={props.onMore}
      >
        <ul class="list">
          <For each={props.inbox.sources}>
            {({ path, isMissing, message, pages }) => (
              <li class="row spread">
                <div>
                  <a href={sourceHrefOf(path)}>{message}</a>
                  <p>Cited on {plural(pages, 'page')}.</p>
                </div>
                <button class="quiet" onClick={() => attempt(() => removeSource(path))}>
                  Remove…
                </button>
                <Show when={!isMissing}>
                  <button onClick={() => attempt(() => addSources([{ path }]))}>Compile again</button>
                </Show>
              </li>
            )}
          </For>
        </ul>
      </Group>
      <Group
        title="Reviews that failed"
        count={props.inbox.counts.unreviewed}
        shown={props.inbox.unreviewed.length}
        onMore={props.onMore}
      >
        <ul class="list">
          <For each={props.inbox.unreviewed}>
            {({ page, title, failure }) => (
              <li class="row spread">
                <div>
                  <PageLink page={page}>{title}</PageLink>
                  <p>{failure}</p>
                </div>
                <button onClick={() => reviewAdversarially(page)}>Retry</button>
              </li>
            )}
          </For>
        </ul>
      </Group>
    </>
  );
}

export function InboxView(): JSX.Element {
  const [limit, setLimit] = createSignal(AT_ONCE);
  const inbox = query('review_inbox', () => ({ limit: limit() }));
  const deleted = query('list_deleted_claims', () => ({}));
  return (
    <>
      <Pending of={inbox} />
      <Show when={inbox()?.count === 0}>
        <p class="note">
          Nothing awaits your decision. Disputes, warnings, staged pages and proposed changes will come here.
        </p>
      </Show>
      <Show when={inbox()}>{(shown) => <Lists inbox={shown()} onMore={() => setLimit(limit() + AT_ONCE)} />}</Show>
      <Show when={deleted()?.claims.length}>
        {(count) => (
          <details class="group">
            <summary>{plural(count(), 'claim')} that you deleted, and compiles leave out</summary>
            <PagedList each={deleted()!.claims}>
              {({ id, page, text }) => (
                <li class="row spread">
                  <div>
                    <span dir="auto">{text}</span>
                    <p>{page}</p>
                  </div>
                  <button onClick={() => commit('The claim is back.', () => call('restore_claim', { id }))}>
                    Restore
                  </button>
                </li>
              )}
            </PagedList>
          </details>
        )}
      </Show>
    </>
  );
}
