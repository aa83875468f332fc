import { For, type JSX, Show } from 'solid-js';
import { questions } from '../state/questions';
import { Dialog } from '../components/dialog';

export function QuestionDialog(): JSX.Element {
  return (
    <Show when={questions()[0]} keyed>
      {({ title, message, field, choices, settle }) => (
        <Dialog title={title} onCancel={settle} onSubmit={({ choice = '', value = '' }) => settle({ choice, value })}>
          <p>{message}</p>
          <Show when={field}>
            <label>
              {field!.label}
              <input
                name="value"
                type={field!.type}
                value={field!.value ?? ''}
                dir="auto"
                onFocus={(event) => event.currentTarget.select()}
                autocomplete="off"
                required
                autofocus
              />
            </label>
          </Show>
          <div class="row actions">
            <button type="button" class="quiet" onClick={() => settle()}>
              Cancel
            </button>
            <For each={choices}>
              {(choice) => (
                <button name="choice" value={choice} classList={{ primary: choice === choices.at(-1) }}>
                  {choice}
                </button>
              )}
            </For>
          </div>
        </Dialog>
      )}
    </Show>
  );
}
