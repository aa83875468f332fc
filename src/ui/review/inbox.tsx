import { For, type JSX, Show } from 'solid-js';
import type { Proposal } from '../../engine/changes/proposals';
import type { Inbox } from '../../engine/lint/inbox';
import { plural } from '../../engine/text/words';
import { DiffView } from '../components/diff-view';
import { addSources } from '../state/adding';
import { call } from '../state/engine';
import { showEvidence } from '../state/evidence';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { actorName, commit, openDialog, percent } from './actions';
import { reviewAdversarially } from './mounts';
import { Group, PageLink, Pending } from './parts';

function DisputeCard({ id, page, title, why, sides }: Inbox['disputes'][number]): JSX.Element {
  return (
    <li class="card">
      <p>
        <PageLink page={page}>{title}</PageLink> <span class="muted">{why}</span>
      </p>
      <div class="sides">
        <For each={sides}>
          {(side) => (
            <div class="side">
              <p class="statement" dir="auto">
                {side.text}
              </p>
              <For each={side.evidence}>
                {({ quote, name }, selected) => (
                  <small dir="auto">
                    <Show when={quote !== side.text}>“{quote}” </Show>
                    <button
                      class="link"
                      onClick={() => showEvidence({ claim: side, quotations: side.evidence, selected: selected() })}
                    >
                      {name}
                    </button>
                  </small>
                )}
              </For>
              <div class="row spread">
                <small>Confidence {percent(side.confidence)}</small>
                <button
                  onClick={() =>
                    commit('The other side is set aside.', () =>
                      call('resolve_dispute', { id, outcome: 'pick', winner: side.id }),
                    )
                  }
                >
                  Pick this side
                </button>
              </div>
            </div>
          )}
        </For>
      </div>
      <div class="row actions">
        <button
          class="quiet"
          onClick={() => commit('The dispute is dismissed.', () => call('resolve_dispute', { id, outcome: 'dismiss' }))}
        >
          They do not disagree
        </button>
        <button onClick={() => openDialog({ kind: 'scope', id, sides: sides.map(({ text }) => text) })}>
          Keep both…
        </button>
      </div>
    </li>
  );
}

function ProposalCard({
  id,
  reason,
  actor,
  at,
  edits,
  moves,
  overwrites,
  fingerprint,
  problem,
}: Proposal): JSX.Element {
  return (
    <li class="card">
      <p>
        <strong>{reason}</strong> <small>{`${dateTime(at)} · ${actorName(actor)}`}</small>
      </p>
      <Show
        when={
          problem ??
          (overwrites && 'The page has since been edited in the same place. Accepting replaces that edit, as shown.')
        }
      >
        {(message) => <p class="note bad">{message()}</p>}
      </Show>
      <For each={moves}>{({ from, to }) => <p class="muted">{`It moves ${from} to ${to}.`}</p>}</For>
      <DiffView edits={edits} />
      <div class="row actions">
        <button class="quiet" onClick={() => attempt(() => call('reject_proposal', { id }))}>
          Reject
        </button>
        <Show when={!problem}>
          <button
            class="primary"
            onClick={() => commit('The change is made.', () => call('accept_proposal', { id, fingerprint }))}
          >
            Approve
          </button>
        </Show>
      </div>
    </li>
  );
}

function WarnedCard({ page, title, withheld, warnings }: Inbox['warned'][number]): JSX.Element {
  return (
    <li class="card">
      <p>
        <PageLink page={page}>{title}</PageLink> {withheld && <span class="badge warn">Withheld from search</span>}
      </p>
      <For each={warnings}>
        {({ claim: id, text, kind, concern, model }) => (
          <div class="side">
            <p class="statement">
              <PageLink page={page} claim={id}>
                {text}
              </PageLink>
            </p>
            <small>{`${model} finds it ${kind}: ${concern}`}</small>
            <div class="row actions">
              <button
                class="quiet"
                onClick={() => commit('The warning is dismissed.', () => call('dismiss_warning', { claim: id }))}
              >
                Dismiss
              </button>
              <button onClick={() => commit('The claim is deleted.', () => call('delete_claim', { id }))}>
                Delete the claim
              </button>
              <button onClick={() => openDialog({ kind: 'claim', id, text })}>Edit…</button>
            </div>
          </div>
        )}
      </For>
    </li>
  );
}

function offerRemoval(path: string): void {
  attempt(async () => {
    const { edits, claimsLost, claimsKept } = await call('preview_removal', { path });
    const message = `Claims that go with it: ${claimsLost}. Claims that stay: ${claimsKept}.`;
    const run = (): void => commit('The source is removed.', () => call('remove_source', { path }));
    openDialog({ kind: 'edits', title: `Remove ${path}`, message, edits, action: 'Remove', run });
  });
}

function Lists(props: { inbox: Inbox }): JSX.Element {
  const promote = (pages: string[]): void =>
    commit(`${plural(pages.length, 'page')} promoted.`, () => call('promote_candidates', { pages }));
  return (
    <>
      <Group title="Changes that wait for approval" count={props.inbox.proposals.length}>
        <ul>
          <For each={props.inbox.proposals}>{ProposalCard}</For>
        </ul>
      </Group>
      <Group title="Disputes" count={props.inbox.disputes.length}>
        <ul>
          <For each={props.inbox.disputes}>{DisputeCard}</For>
        </ul>
      </Group>
      <Group title="Pages with warnings" count={props.inbox.warned.length}>
        <ul>
          <For each={props.inbox.warned}>{WarnedCard}</For>
        </ul>
      </Group>
      <Group
        title="Staged pages"
        count={props.inbox.candidates.length}
        action={<button onClick={() => promote(props.inbox.candidates.map(({ page }) => page))}>Promote all</button>}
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
      <Group title="Sources that changed or went missing" count={props.inbox.sources.length}>
        <ul class="list">
          <For each={props.inbox.sources}>
            {({ path, isMissing, message, pages }) => (
              <li class="row spread">
                <div>
                  <a href={`#${routeOf({ path, kind: 'source' })}`}>{message}</a>
                  <p>Cited on {plural(pages, 'page')}.</p>
                </div>
                <button class="quiet" onClick={() => offerRemoval(path)}>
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
      <Group title="Reviews that failed" count={props.inbox.unreviewed.length}>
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
  const inbox = query('review_inbox', () => ({}));
  const deleted = query('list_deleted_claims', () => ({}));
  return (
    <>
      <Pending of={inbox} />
      <Show when={inbox()?.count === 0}>
        <p class="note">
          Nothing awaits your decision. Disputes, warnings, staged pages and proposed changes will come here.
        </p>
      </Show>
      <Show when={inbox()}>{(shown) => <Lists inbox={shown()} />}</Show>
      <Show when={deleted()?.claims.length}>
        {(count) => (
          <details class="group">
            <summary>{plural(count(), 'claim')} that you deleted, and compiles leave out</summary>
            <ul class="list">
              <For each={deleted()!.claims}>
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
              </For>
            </ul>
          </details>
        )}
      </Show>
    </>
  );
}
