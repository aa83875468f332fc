import Cpu from 'lucide-solid/icons/cpu';
import type { JSX } from 'solid-js';
import { query } from '../state/query';

/** The name of the model that compiles, or undefined in quote mode. */
export function compileModel(): () => string | undefined {
  const models = query('get_models', () => ({}));
  return () => {
    const choice = models()?.choices.compile ?? models()?.choices.default;
    return choice && choice.provider !== 'none' ? (choice.model ?? choice.provider) : undefined;
  };
}

export function ModelBadge(): JSX.Element {
  const model = compileModel();
  return (
    <a class="model-badge" href="#/settings">
      <Cpu /> <span>{model() ?? 'Quote mode: no model'}</span>
    </a>
  );
}
