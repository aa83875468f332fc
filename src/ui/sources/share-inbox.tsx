import { For, type JSX, Show } from 'solid-js';
import { discardShared, type Shared } from '../../engine/sources/inbox';
import { foldSpace, truncate } from '../../engine/text/words';
import { dateTime, sizeText } from '../state/format';
import { attempt } from '../state/toasts';
import { addSources, type Incoming, isAdding } from './adding';
import { shared } from './shared';

const titleOf = ({ title, url, file, text = '' }: Shared): string =>
  title || url || file?.name || truncate(foldSpace(text), 60);

/** An item leaves the inbox only once it is in the folder. */
function add(items: Shared[]): void {
  const ids = new Map<Incoming, string>(
    items.map((item) => [{ file: item.file, url: item.url, text: item.text, title: titleOf(item) }, item.id]),
  );
  attempt(() => addSources([...ids.keys()], { onKept: (item) => discardShared(ids.get(item)!) }));
}

export function ShareInbox(): JSX.Element {
  return (
    <Show when={shared().length > 0}>
      <section class="share-inbox" aria-label="Shared with Ibid">
        <fieldset disabled={isAdding()}>
          <div class="row spread">
            <h2>Shared with Ibid</h2>
            <Show when={shared().length > 1}>
              <button onClick={() => add(shared())}>Add all</button>
            </Show>
          </div>
          <ul class="list">
            <For each={shared()}>
              {(item) => (
                <li class="row">
                  <div>
                    <strong dir="auto">{titleOf(item)}</strong>
                    <p dir="auto">
                      {item.url ?? truncate(foldSpace(item.text ?? ''), 200)}
                      {item.file && !item.url && sizeText(item.file.size)} · {dateTime(item.receivedAt)}
                    </p>
                  </div>
                  <div class="row">
                    <button onClick={() => add([item])}>Add</button>
                    <button class="quiet" onClick={() => attempt(() => discardShared(item.id))}>
                      Discard
                    </button>
                  </div>
                </li>
              )}
            </For>
          </ul>
        </fieldset>
      </section>
    </Show>
  );
}
