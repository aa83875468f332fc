import { For, type JSX, Show } from 'solid-js';
import type { Proposal } from '../../engine/changes/proposals';
import { DiffView } from '../components/diff-view';
import { call } from '../state/engine';
import { byline } from '../state/format';
import { attempt } from '../state/toasts';
import { commit } from '../state/undo';

export function ProposalCard({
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
        <strong>{reason}</strong> <small>{byline(at, actor)}</small>
      </p>
      <Show
        when={
          problem ??
          (overwrites && 'The page has since been edited in the same place. Approving replaces that edit, as shown.')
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
