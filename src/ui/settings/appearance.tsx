import type { JSX } from 'solid-js';
import { Select } from '../components/select';
import { allowSingleKeys, singleKeys } from '../palette/state';
import { chooseTheme, theme, THEMES } from '../state/theme';

export function AppearanceSettings(): JSX.Element {
  return (
    <section class="settings">
      <h2>Look and keys</h2>
      <label>
        Colours
        <Select options={THEMES} value={theme()} onChange={chooseTheme} />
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
