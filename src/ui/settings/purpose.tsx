import { createSignal, type JSX, Show } from 'solid-js';
import type { Brief } from '../../engine/knowledge/templates';
import { Form, itemsOf } from '../components/form';
import { askUser } from '../components/question-dialog';
import { Select } from '../components/select';
import { formDraft } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';
import { announceChange } from '../state/undo';

export function PurposeSettings(): JSX.Element {
  const saved = query('get_purpose', () => ({}));
  const templates = query('list_templates', () => ({}));
  const [template, setTemplate] = createSignal('');
  const typed = formDraft('purpose');
  const fieldsOf = ({ purpose = '', pageTypes = [], guidance = '' }: Partial<Brief> = {}): Record<
    keyof Brief,
    string
  > => ({ purpose, guidance, pageTypes: pageTypes.join(', ') });
  // What the user has typed stays when the file changes.
  const draft = (): Record<keyof Brief, string> => ({ ...fieldsOf(saved()), ...typed() });
  const brief = (): Brief => ({ ...draft(), pageTypes: itemsOf(draft().pageTypes) });
  const all = (): (Brief & { name: string })[] => [...(templates()?.own ?? []), ...(templates()?.starters ?? [])];
  const startFrom = (name: string): void => {
    setTemplate(name);
    const chosen = all().find((other) => other.name === name);
    if (chosen) typed.set(fieldsOf(chosen));
  };
  const save = async (): Promise<void> => {
    announceChange('Saved. It applies from the next compile.', (await call('set_purpose', brief())).change);
    typed.clear();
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
    setTemplate(reply.value.trim());
    toast({ message: `“${reply.value}” is among your templates.` });
  };
  const buttons = (
    <>
      <button type="button" disabled={!draft().purpose.trim()} onClick={() => attempt(keepAsTemplate)}>
        Keep as a template…
      </button>
      <Show when={templates()?.own.some(({ name }) => name === template())}>
        <button
          type="button"
          class="quiet"
          onClick={() => attempt(() => call('delete_template', { name: template() }))}
        >
          Delete this template
        </button>
      </Show>
      <Show when={Object.keys(typed()).length > 0}>
        <button type="button" class="quiet" onClick={typed.clear}>
          Discard unsaved changes
        </button>
      </Show>
    </>
  );
  return (
    <section class="settings">
      <h2>Purpose</h2>
      <Form action="Save the purpose" buttons={buttons} submit={save}>
        <label>
          Start from a template
          <Select none="None" options={all().map(({ name }) => name)} value={template()} onChange={startFrom} />
        </label>
        <label>
          What this wiki is for
          <textarea
            rows="2"
            dir="auto"
            value={draft().purpose}
            onInput={(event) => typed.set({ purpose: event.currentTarget.value })}
          />
          <small>It steers what a compile keeps. All three fields are saved in wiki/purpose.md.</small>
        </label>
        <label>
          Page types, with commas
          <input
            dir="auto"
            placeholder="concept, method, person"
            value={draft().pageTypes}
            onInput={(event) => typed.set({ pageTypes: event.currentTarget.value })}
          />
        </label>
        <label>
          Guidance for the writer
          <textarea
            rows="2"
            dir="auto"
            maxLength={1000}
            value={draft().guidance}
            onInput={(event) => typed.set({ guidance: event.currentTarget.value })}
          />
          <small>Page types and guidance need a model. Quote mode goes by the purpose alone.</small>
        </label>
      </Form>
    </section>
  );
}
