import X from 'lucide-solid/icons/x';
import { For, type JSX, type ParentProps, Show } from 'solid-js';
import { dismiss, toasts } from '../state/toasts';

export function Toasts(props: ParentProps): JSX.Element {
  return (
    <div class="toasts" aria-live="polite">
      {props.children}
      <For each={toasts()}>
        {(toast) => (
          <div class="toast" classList={{ error: toast.isError }} role={toast.isError ? 'alert' : 'status'}>
            <p>{toast.message}</p>
            <Show when={toast.action}>
              {(action) => (
                <button
                  onClick={() => {
                    action().run();
                    dismiss(toast);
                  }}
                >
                  {action().name}
                </button>
              )}
            </Show>
            <button class="icon" aria-label="Dismiss" onClick={() => dismiss(toast)}>
              <X />
            </button>
          </div>
        )}
      </For>
    </div>
  );
}
