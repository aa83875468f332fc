import { For, type JSX, Show } from 'solid-js';
import type { Template } from '../../engine/knowledge/templates';
import { RestoreButton } from '../exports/backup';
import { AddFilesButton, PasteButton } from '../sources/add-sources';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { announceChange } from '../state/undo';
import { ModelChoice } from './model-choice';

function TemplateChoice(): JSX.Element {
  const templates = query('list_templates', () => ({}));
  const current = query('get_purpose', () => ({}));
  const apply = async ({ name, ...brief }: Template): Promise<void> =>
    announceChange(`This wiki follows the “${name}” template.`, (await call('set_purpose', brief)).change);
  return (
    <>
      <ul class="row chips">
        <For each={[...(templates()?.own ?? []), ...(templates()?.starters ?? [])]}>
          {(template) => (
            <li>
              <button
                title={template.purpose}
                aria-pressed={template.purpose === current()?.purpose}
                onClick={() => attempt(() => apply(template))}
              >
                {template.name}
              </button>
            </li>
          )}
        </For>
        <li>
          <a href="#/settings?heading=Purpose">Write your own</a>
        </li>
      </ul>
      <p class="muted" dir="auto">
        <Show
          when={current()?.purpose}
          fallback="Optional. It steers what is kept from a source, and the types of page."
        >
          {current()!.purpose}{' '}
          <Show when={current()!.pageTypes.length}>Page types: {current()!.pageTypes.join(', ')}.</Show>
        </Show>
      </p>
    </>
  );
}

/** The home screen of a wiki with no pages yet. */
export function FirstSteps(): JSX.Element {
  return (
    <ol class="first-steps">
      <li>
        <h2>What is it for?</h2>
        <TemplateChoice />
      </li>
      <li>
        <h2>Who writes the pages?</h2>
        <ModelChoice />
      </li>
      <li>
        <h2>Drop documents here</h2>
        <div class="empty">
          <p>Each one is kept as it is, read whole, and compiled into cited pages.</p>
          <div class="row">
            <AddFilesButton />
            <PasteButton />
            <RestoreButton class="quiet" />
          </div>
        </div>
      </li>
    </ol>
  );
}
