import { createSignal, For, type JSX, Match, Show, Switch } from 'solid-js';
import { IbidError } from '../../engine/errors';
import type { ResultOf } from '../../engine/operations/table';
import { truncate } from '../../engine/text/words';
import { Dialog } from '../components/dialog';
import { itemsOf } from '../components/form';
import type { Fields } from '../state/drafts';
import { callAs } from '../state/engine';
import { shownPage } from '../state/routes';
import { announceChange } from '../state/undo';

type ListedOperation = ResultOf<'list_operations'>['operations'][number];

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
  if (type === 'array' && !typed.startsWith('[')) return itemsOf(typed);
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
export function OperationForm(props: { operation: ListedOperation; close: () => void }): JSX.Element {
  const { name, description, schema } = props.operation;
  const { properties = {}, required = [] } = schema as { properties?: Record<string, Property>; required?: string[] };
  const [outcome, setOutcome] = createSignal<string>();
  const run = async (fields: Fields): Promise<void> => {
    setOutcome(undefined);
    const given = Object.entries(properties).filter(([key]) => fields[key]);
    const result = await callAs(
      'user',
      name,
      Object.fromEntries(given.map(([key, property]) => [key, valueOf(key, property, fields[key]!)])),
    );
    const { change } = (result ?? {}) as { change?: unknown };
    if (typeof change === 'string') announceChange(`${spoken(name)}: done.`, change);
    setOutcome(truncate(JSON.stringify(result, null, 2) ?? 'Done.', SHOWN_CHARACTERS));
  };
  return (
    <Dialog
      title={spoken(name)}
      action="Run"
      busyAction="Running…"
      cancel="Close"
      staysOpen
      submit={run}
      close={props.close}
    >
      <p class="muted">{description}</p>
      <For each={Object.entries(properties)}>
        {([key, property]) => <Field name={key} property={property} isRequired={required.includes(key)} />}
      </For>
      <Show when={outcome()}>
        <pre class="verbatim note" role="status" tabindex="0">
          {outcome()}
        </pre>
      </Show>
    </Dialog>
  );
}
