import { type Component, createSignal, For, type JSX, onCleanup } from 'solid-js';

const [modals, setModals] = createSignal<{ View: Component; close: () => void }[]>([]);

/** Shows a dialog until it calls `close`, and resolves to what it gave. It outlasts the screen that opened it. */
export function openModal<Result = void>(
  render: (close: (result?: Result) => void) => JSX.Element,
): Promise<Result | undefined> {
  return new Promise((resolve) => {
    const close = (result?: Result): void => {
      setModals((open) => open.filter((other) => other.close !== close));
      resolve(result);
    };
    setModals((open) => [...open, { View: () => render(close), close }]);
  });
}

/** The open dialogs. They are cancelled when the wiki closes, so that no answer reaches the next. */
export function Modals(): JSX.Element {
  onCleanup(() => modals().forEach(({ close }) => close()));
  return <For each={modals()}>{({ View }) => <View />}</For>;
}
