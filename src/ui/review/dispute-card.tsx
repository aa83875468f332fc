import { For, type JSX, Show } from 'solid-js';
import type { Inbox } from '../../engine/lint/inbox';
import { Dialog } from '../components/dialog';
import { openModal } from '../components/modals';
import { PageLink } from '../components/page-link';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { showEvidence } from '../state/evidence';
import { percent } from '../state/format';
import { announceChange, commit } from '../state/undo';

function keepBoth(id: string, sides: string[]): void {
  const save = async ({ side0 = '', side1 = '' }: Fields): Promise<void> => {
    const { change } = await call('resolve_dispute', { id, outcome: 'scope', scopes: [side0, side1] });
    announceChange('Both sides are kept.', change);
  };
  void openModal((close) => (
    <Dialog title="Keep both sides" action="Keep both" draft={`dispute ${id}`} submit={save} close={close}>
      <p>Say where each one holds. Your words go on the page beside it.</p>
      {sides.map((text, index) => (
        <label>
          <span dir="auto">{text}</span>
          <input
            name={`side${index}`}
            required
            maxlength="300"
            placeholder="Such as: by the builder's count"
            dir="auto"
          />
        </label>
      ))}
    </Dialog>
  ));
}

export function DisputeCard({ id, page, title, why, sides }: Inbox['disputes'][number]): JSX.Element {
  return (
    <li class="card">
      <div>
        <PageLink page={page}>{title}</PageLink>
        <p class="muted">{why}</p>
      </div>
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
        <button
          onClick={() =>
            keepBoth(
              id,
              sides.map(({ text }) => text),
            )
          }
        >
          Keep both…
        </button>
      </div>
    </li>
  );
}
