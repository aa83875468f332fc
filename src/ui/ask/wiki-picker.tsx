import { createResource, For, type JSX, Show } from 'solid-js';
import { IbidError } from '../../engine/errors';
import { attempt } from '../state/toasts';
import { type KnownWiki, knownWikis, tab } from '../state/wikis';

/** The other wikis of this browser that a question may draw on. */
export function WikiPicker(props: { picked: string[]; onChange: (ids: string[]) => void }): JSX.Element {
  const [others] = createResource(async () => (await knownWikis()).filter(({ id }) => id !== tab().wiki?.id));
  const toggle = async ({ id, name, handle, inBrowser }: KnownWiki, box: HTMLInputElement): Promise<void> => {
    if (box.checked && !inBrowser && (await handle.requestPermission({ mode: 'read' })) !== 'granted') {
      box.checked = false;
      throw new IbidError('permission_denied', `Ibid needs your permission to read “${name}”.`);
    }
    props.onChange(box.checked ? [...props.picked, id] : props.picked.filter((other) => other !== id));
  };
  return (
    <Show when={others()?.length}>
      <details class="wiki-picker">
        <summary>Also ask other wikis{props.picked.length > 0 && ` (${props.picked.length})`}</summary>
        <div class="row">
          <For each={others()}>
            {(wiki) => (
              <label>
                <input
                  type="checkbox"
                  checked={props.picked.includes(wiki.id)}
                  onChange={({ currentTarget }) => attempt(() => toggle(wiki, currentTarget))}
                />
                {wiki.name}
              </label>
            )}
          </For>
        </div>
        <small>What an answer quotes from them is kept with this conversation, in this wiki's folder.</small>
      </details>
    </Show>
  );
}
