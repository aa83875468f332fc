import { createEffect, For, type JSX, Show } from 'solid-js';
import { createStore } from 'solid-js/store';
import type { Brief } from '../../engine/knowledge/templates';
import { call } from '../state/engine';
import { query } from '../state/query';
import { askUser } from '../state/questions';
import { attempt, toast } from '../state/toasts';
import { announceChange } from '../state/undo';

export default function PurposeSettings(): JSX.Element {
  const saved = query('get_purpose', () => ({}));
  const templates = query('list_templates', () => ({}));
  const [draft, setDraft] = createStore({ template: '', purpose: '', pageTypes: '', guidance: '' });
  const fill = ({ purpose, pageTypes, guidance }: Brief): void =>
    setDraft({ purpose, guidance, pageTypes: pageTypes.join(', ') });
  createEffect(() => saved() && fill(saved()!));
  const brief = (): Brief => ({
    purpose: draft.purpose,
    guidance: draft.guidance,
    pageTypes: draft.pageTypes.split(',').filter((type) => type.trim()),
  });
  const all = (): (Brief & { name: string })[] => [...(templates()?.own ?? []), ...(templates()?.starters ?? [])];
  const startFrom = (name: string): void => {
    setDraft({ template: name });
    const chosen = all().find((template) => template.name === name);
    if (chosen) fill(chosen);
  };
  const save = (event: SubmitEvent): void => {
    event.preventDefault();
    attempt(async () =>
      announceChange('Saved. It applies from the next compile.', (await call('set_purpose', brief())).change),
    );
  };
  const keepAsTemplate = async (): Promise<void> => {
    const message = 'It is offered for every new wiki in this browser.';
    const reply = await askUser({
      title: 'Keep as a template',
      message,
      field: { label: 'Name', type: 'text' },
      choices: ['Keep'],
    });
    if (!reply) return;
    await call('save_template', { ...brief(), name: reply.value });
    setDraft({ template: reply.value.trim() });
    toast({ message: `“${reply.value}” is among your templates.` });
  };
  return (
    <section class="settings">
      <h2>Purpose</h2>
      <form onSubmit={save}>
        <label>
          Start from a template
          <select onChange={(event) => startFrom(event.currentTarget.value)}>
            <option value="">None</option>
            <For each={all()}>{({ name }) => <option selected={name === draft.template}>{name}</option>}</For>
          </select>
        </label>
        <label>
          What this wiki is for
          <textarea
            rows="2"
            dir="auto"
            value={draft.purpose}
            onInput={(event) => setDraft('purpose', event.currentTarget.value)}
          />
          <small>It steers what a compile keeps. All three fields are saved in wiki/purpose.md.</small>
        </label>
        <label>
          Page types, with commas
          <input
            dir="auto"
            placeholder="concept, method, person"
            value={draft.pageTypes}
            onInput={(event) => setDraft('pageTypes', event.currentTarget.value)}
          />
        </label>
        <label>
          Guidance for the writer
          <textarea
            rows="2"
            dir="auto"
            maxLength={1000}
            value={draft.guidance}
            onInput={(event) => setDraft('guidance', event.currentTarget.value)}
          />
          <small>Page types and guidance need a model. Quote mode goes by the purpose alone.</small>
        </label>
        <div class="row">
          <button class="primary">Save the purpose</button>
          <button type="button" disabled={!draft.purpose.trim()} onClick={() => attempt(keepAsTemplate)}>
            Keep as a template…
          </button>
          <Show when={templates()?.own.some(({ name }) => name === draft.template)}>
            <button
              type="button"
              class="quiet"
              onClick={() => attempt(() => call('delete_template', { name: draft.template }))}
            >
              Delete this template
            </button>
          </Show>
        </div>
      </form>
    </section>
  );
}
