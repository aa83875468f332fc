import { createSignal, type JSX, Show } from 'solid-js';
import { Problem } from '../components/problem';
import { query } from '../state/query';

/** In characters. A whole book at once would freeze the page. */
const PORTION = 30_000;

export function ExtractedText(props: { path: string }): JSX.Element {
  const [length, setLength] = createSignal(PORTION);
  const extracted = query('read_source', () => ({ path: props.path, length: length() }));
  return (
    <>
      <Problem of={extracted.failure()} />
      <Show when={extracted()}>
        <p class="excerpt" dir="auto" data-source={props.path} data-offset="0">
          {extracted()!.text}
        </p>
        <Show when={extracted()!.length > length()}>
          <button type="button" class="more" onClick={() => setLength(length() * 3)}>
            Show more ({Math.ceil((length() / extracted()!.length) * 100)}% shown)
          </button>
        </Show>
      </Show>
    </>
  );
}
