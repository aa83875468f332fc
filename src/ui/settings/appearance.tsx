import { For, type JSX } from 'solid-js';
import { allowSingleKeys, singleKeys } from '../state/palette';
import { chooseTheme, type Theme, theme, THEMES } from '../state/theme';

export default function AppearanceSettings(): JSX.Element {
  return (
    <section class="settings">
      <h2>Look and keys</h2>
      <label>
        Colours
        <select onChange={(event) => chooseTheme(event.currentTarget.value as Theme)}>
          <For each={Object.entries(THEMES)}>
            {([value, name]) => (
              <option value={value} selected={value === theme()}>
                {name}
              </option>
            )}
          </For>
        </select>
      </label>
      <label>
        <input
          type="checkbox"
          checked={singleKeys()}
          onChange={(event) => allowSingleKeys(event.currentTarget.checked)}
        />
        <span>
          Shortcuts of single keys, such as <kbd>E</kbd> to edit. <kbd>?</kbd> lists them.
        </span>
      </label>
    </section>
  );
}
