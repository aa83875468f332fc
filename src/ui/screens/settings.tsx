import { For, type JSX } from 'solid-js';
import { Screen } from '../components/screen';
import { SETTINGS } from '../routes';

export default function SettingsScreen(): JSX.Element {
  return (
    <Screen title="Settings" lede="Models, keys and caps stay in this browser. They never enter the folder.">
      <For each={SETTINGS}>{({ component: Section }) => <Section />}</For>
    </Screen>
  );
}
