import { createMemo, type JSX } from 'solid-js';
import { attempt } from '../state/toasts';

/** A number that is saved when the user leaves it. Only a change of the stored value replaces what is being typed. */
export function NumberField(props: {
  label: string;
  value: number;
  min: number;
  step?: string;
  save: (value: number) => unknown;
}): JSX.Element {
  const stored = createMemo(() => props.value);
  return (
    <label>
      {props.label}
      <input
        type="number"
        min={props.min}
        step={props.step}
        required
        value={stored()}
        onChange={({ currentTarget: input }) =>
          input.reportValidity() && attempt(() => props.save(input.valueAsNumber))
        }
      />
    </label>
  );
}
