import { createMemo, For, type JSX, Show } from 'solid-js';

interface SelectProps<Value extends string> {
  /** Each value with its label, or values that are their own labels. */
  options: Record<Value, string> | readonly Value[];
  /** The label of an option that comes first, and has the empty value. */
  none?: string;
  value?: string;
  name?: string;
  /** For a select that is in no `label`. */
  label?: string;
  onChange?: (value: Value) => unknown;
}

export function Select<Value extends string>(props: SelectProps<Value>): JSX.Element {
  const labels = createMemo(
    () =>
      new Map<string, string>(
        Array.isArray(props.options) ? props.options.map((value) => [value, value]) : Object.entries(props.options),
      ),
  );
  return (
    <select
      name={props.name}
      aria-label={props.label}
      onChange={(event) => props.onChange?.(event.currentTarget.value as Value)}
    >
      <Show when={props.none}>
        <option value="">{props.none}</option>
      </Show>
      <For each={[...labels().keys()]}>
        {(value) => (
          <option value={value} selected={value === props.value}>
            {labels().get(value)}
          </option>
        )}
      </For>
    </select>
  );
}
