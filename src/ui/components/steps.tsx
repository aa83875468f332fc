import { For, type JSX } from 'solid-js';
import { byline } from '../state/format';

interface Step {
  step: string;
  detail?: string;
  at?: string | null;
  actor: string;
}

/** What has happened to a claim or a page, oldest first. */
export function Steps(props: { label: string; steps: Step[] }): JSX.Element {
  return (
    <ol class="steps" aria-label={props.label}>
      <For each={props.steps}>
        {({ step, detail, at, actor }) => (
          <li>
            <strong>{step}</strong> {detail} <small>{byline(at, actor)}</small>
          </li>
        )}
      </For>
    </ol>
  );
}
