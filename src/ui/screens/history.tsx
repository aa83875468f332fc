import { For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { Screen } from '../components/screen';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { attempt } from '../state/toasts';

export default function HistoryScreen(): JSX.Element {
  const history = query('list_changes', () => ({}));
  return (
    <Screen
      title="History"
      lede="Every change can be undone. Your own edits, and later ones, are kept."
      failure={history.failure()}
    >
      <Show when={history()?.changes.length === 0}>
        <p class="note">Ibid has changed nothing in this folder yet.</p>
      </Show>
      <ul class="list">
        <For each={history()?.changes}>
          {({ id, reason, at, actor, paths, undone }) => (
            <li class="row spread">
              <div>
                <strong>{reason}</strong>
                <p>
                  {[dateTime(at), actor === 'user' ? 'you' : actor, paths.length > 0 && plural(paths.length, 'file')]
                    .filter(Boolean)
                    .join(' · ')}
                </p>
              </div>
              <Show when={!undone} fallback={<span class="badge">Undone</span>}>
                <button onClick={() => attempt(() => call('undo', { change: id }))}>Undo</button>
              </Show>
            </li>
          )}
        </For>
      </ul>
    </Screen>
  );
}
