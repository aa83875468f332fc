import { For, type JSX } from 'solid-js';
import type { Inbox } from '../../engine/lint/inbox';
import { PageLink } from '../components/page-link';
import { call } from '../state/engine';
import { commit } from '../state/undo';
import { deleteClaim, editClaim } from './claim-actions';

export function WarnedCard({ page, title, withheld, warnings }: Inbox['warned'][number]): JSX.Element {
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
              <button onClick={() => deleteClaim(id)}>Delete the claim</button>
              <button onClick={() => editClaim(id, text)}>Edit…</button>
            </div>
          </div>
        )}
      </For>
    </li>
  );
}
