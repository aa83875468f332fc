import { createSignal, type JSX, onMount, type ParentProps, Show } from 'solid-js';
import { listen } from '../state/listen';

/** Buttons and links that close when one is used, on Escape or on a click elsewhere. Arrow keys move among them. */
export function MenuItems(props: ParentProps<{ onClose: () => void; style?: JSX.CSSProperties }>): JSX.Element {
  let list: HTMLElement | undefined;
  const opener = document.activeElement as HTMLElement | null;
  const move = (step: number): void => {
    const items = [...list!.querySelectorAll<HTMLElement>('a, button:enabled')];
    items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)?.focus();
  };
  const close = (): void => {
    opener?.focus();
    props.onClose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') close();
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') move(event.key === 'ArrowDown' ? 1 : -1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  onMount(() => list!.focus());
  for (const type of ['pointerdown', 'focusin'] as const)
    listen(type, ({ target }) => !(list!.closest('.menu') ?? list!).contains(target as Node) && props.onClose(), true);
  return (
    <div
      class="menu-items"
      tabindex="-1"
      style={props.style}
      ref={(element) => (list = element)}
      on:keydown={onKeyDown}
      onClick={({ target }) => target.closest('a, button') && close()}
    >
      {props.children}
    </div>
  );
}

export function Menu(props: ParentProps<{ label: string; class: string; face: JSX.Element }>): JSX.Element {
  const [isOpen, setOpen] = createSignal(false);
  return (
    <div class="menu">
      <button class={props.class} aria-label={props.label} aria-expanded={isOpen()} onClick={() => setOpen(!isOpen())}>
        {props.face}
      </button>
      <Show when={isOpen()}>
        <MenuItems onClose={() => setOpen(false)}>{props.children}</MenuItems>
      </Show>
    </div>
  );
}
