import { createSignal, For, type JSX, Match, Show, Switch } from 'solid-js';
import { failureOf, IbidError } from '../../engine/errors';
import type { ResultOf } from '../../engine/operations/table';
import { truncate } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import { callAs } from '../state/engine';
import { shownPage } from '../state/routes';
import { announceChange } from '../state/undo';

export type ListedOperation = ResultOf<'list_operations'>['operations'][number];

interface Property {
  type?: string;
  enum?: string[];
  description?: string;
  default?: unknown;
}

const SHOWN_CHARACTERS = 20_000;

export const spoken = (name: string): string =>
  name
    .replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/^./, (letter) => letter.toUpperCase());

/** Text is taken as it is. Anything else is JSON, and a list may also be written with commas. */
function valueOf(name: string, { type }: Property, typed: string): unknown {
  if (type === 'string' || (!type && !/^[[{]/.test(typed))) return typed;
  if (type === 'array' && !typed.startsWith('[')) return typed.split(',').map((item) => item.trim());
  try {
    return JSON.parse(typed);
  } catch {
    throw new IbidError('invalid_arguments', `${spoken(name)} must be valid JSON.`);
  }
}

function Field(props: { name: string; property: Property; isRequired: boolean }): JSX.Element {
  const { name, property, isRequired } = props;
  const choices = property.enum ?? (property.type === 'boolean' ? ['true', 'false'] : undefined);
  const placeholder = property.default === undefined ? '' : JSON.stringify(property.default);
  const value = isRequired && /^(path|page)$/.test(name) ? (shownPage() ?? '') : '';
  const type = /password|key$/i.test(name)
    ? 'password'
    : /^(number|integer)$/.test(property.type ?? '')
      ? 'number'
      : 'text';
  return (
    <label>
      <span>
        {spoken(name)} <small>{isRequired ? '' : 'optional'}</small>
      </span>
      <Switch
        fallback={
          <input
            name={name}
            type={type}
            step="any"
            value={value}
            required={isRequired}
            placeholder={placeholder}
            autocomplete="off"
            dir="auto"
          />
        }
      >
        <Match when={choices}>
          <select name={name} required={isRequired}>
            <For each={['', ...choices!]}>{(choice) => <option>{choice}</option>}</For>
          </select>
        </Match>
        <Match when={name === 'text'}>
          <textarea name={name} required={isRequired} rows="4" dir="auto" />
        </Match>
      </Switch>
      <small>{property.description}</small>
    </label>
  );
}

/** Runs any row of the operations table, from a form made of its schema. */
export function OperationForm(props: { operation: ListedOperation; onClose: () => void }): JSX.Element {
  const { name, description, schema } = props.operation;
  const { properties = {}, required = [] } = schema as { properties?: Record<string, Property>; required?: string[] };
  const [outcome, setOutcome] = createSignal<{ text: string; isError?: boolean } | 'running'>();
  const run = async (fields: Record<string, string>): Promise<void> => {
    setOutcome('running');
    const given = Object.entries(properties).filter(([key]) => fields[key]);
    const result = await callAs(
      'user',
      name,
      Object.fromEntries(given.map(([key, property]) => [key, valueOf(key, property, fields[key]!)])),
    );
    const { change } = (result ?? {}) as { change?: unknown };
    if (typeof change === 'string') announceChange(`${spoken(name)}: done.`, change);
    setOutcome({ text: truncate(JSON.stringify(result, null, 2) ?? 'Done.', SHOWN_CHARACTERS) });
  };
  const finished = (): Exclude<ReturnType<typeof outcome>, 'running'> => {
    const current = outcome();
    return current === 'running' ? undefined : current;
  };
  return (
    <Dialog
      title={spoken(name)}
      onCancel={props.onClose}
      onSubmit={(fields) =>
        void run(fields).catch((error: unknown) => setOutcome({ text: failureOf(error).message, isError: true }))
      }
    >
      <p class="muted">{description}</p>
      <For each={Object.entries(properties)}>
        {([key, property]) => <Field name={key} property={property} isRequired={required.includes(key)} />}
      </For>
      <Show when={finished()}>
        {(shown) => (
          <pre
            class="verbatim note"
            classList={{ bad: shown().isError }}
            role={shown().isError ? 'alert' : 'status'}
            tabindex="0"
          >
            {shown().text}
          </pre>
        )}
      </Show>
      <div class="row actions">
        <button type="button" class="quiet" onClick={() => props.onClose()}>
          Close
        </button>
        <button class="primary" disabled={outcome() === 'running'}>
          {outcome() === 'running' ? 'Running…' : 'Run'}
        </button>
      </div>
    </Dialog>
  );
}
