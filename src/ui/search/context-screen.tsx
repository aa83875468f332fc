import type { JSX } from 'solid-js';
import { Screen } from '../components/screen';
import { ContextPack } from './context-pack';

export default function ContextScreen(): JSX.Element {
  return (
    <Screen
      title="Context pack"
      lede="The evidence for a goal, cut to a budget, to paste into any model. Ibid calls none to make it."
    >
      <ContextPack />
    </Screen>
  );
}
