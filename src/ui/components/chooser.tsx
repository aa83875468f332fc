import { createEffect, createSignal, createUniqueId, Index, type JSX, on, onMount, Show } from 'solid-js';
import { showModal } from './dialog';

export interface Option {
  name: string;
  /** What kind of thing it is. */
  kind?: string;
  detail?: string;
  keys?: string;
  choose: () => unknown;
}

interface ChooserProps {
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  options: Option[];
  /** While true, the options are those of earlier text, so Enter waits for the new ones. */
  isStale?: boolean;
  onChoose: (option: Option) => void;
  onCancel: () => void;
}

/** A modal box: type, move with the arrows, and choose with Enter. */
export function Chooser(props: ChooserProps): JSX.Element {
  const id = createUniqueId();
  const [position, setPosition] = createSignal(0);
  const [hasEntered, setEntered] = createSignal(false);
  const active = (): number => Math.min(position(), props.options.length - 1);
  let dialog: HTMLDialogElement | undefined;
  const choose = (option: Option | undefined): void => {
    setEntered(false);
    if (!option) return;
    props.onChoose(option);
  };
  onMount(() => dialog!.querySelector('input')!.setSelectionRange(props.text.length, props.text.length));
  createEffect(
    on(
      () => props.text,
      () => setPosition(0),
    ),
  );
  createEffect(() => document.getElementById(`${id}-${active()}`)?.scrollIntoView({ block: 'nearest' }));
  createEffect(() => hasEntered() && !props.isStale && choose(props.options[active()]));
  const onKeyDown = (event: KeyboardEvent): void => {
    const { length } = props.options;
    if (event.isComposing) return;
    if (event.key === 'Enter') setEntered(true);
    else if (event.key === 'ArrowDown') setPosition((active() + 1) % length || 0);
    else if (event.key === 'ArrowUp') setPosition((active() - 1 + length) % length || 0);
    else return;
    event.preventDefault();
  };
  return (
    <dialog
      class="chooser"
      aria-label={props.label}
      ref={(element) => showModal((dialog = element))}
      onCancel={() => props.onCancel()}
      onClick={({ target }) => target === dialog && props.onCancel()}
    >
      <input
        role="combobox"
        aria-label={props.label}
        aria-controls={id}
        aria-expanded={props.options.length > 0}
        aria-activedescendant={active() >= 0 ? `${id}-${active()}` : undefined}
        placeholder={props.placeholder}
        autocomplete="off"
        dir="auto"
        value={props.text}
        onInput={(event) => props.onText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <ul id={id} role="listbox" aria-label="Matches" hidden={props.options.length === 0}>
        <Index each={props.options}>
          {(option, index) => (
            <li
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active()}
              onPointerMove={() => setPosition(index)}
              onClick={() => choose(option())}
            >
              <bdi>{option().name}</bdi>
              <small class="detail" dir="auto">
                {option().detail}
              </small>
              <Show when={option().keys} fallback={<small>{option().kind}</small>}>
                <kbd>{option().keys}</kbd>
              </Show>
            </li>
          )}
        </Index>
      </ul>
      <Show when={props.options.length === 0 && !props.isStale}>
        <p class="muted">Nothing matches.</p>
      </Show>
    </dialog>
  );
}
