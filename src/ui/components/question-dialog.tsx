import { Dialog } from './dialog';
import { openModal } from './modals';

interface Question {
  title: string;
  message: string;
  /** The last is the main one. */
  choices: string[];
  field?: { label: string; type: 'text' | 'password'; value?: string };
}

interface Reply {
  choice: string;
  value: string;
}

/** Undefined means that the user cancelled. */
export function askUser({ title, message, field, choices }: Question): Promise<Reply | undefined> {
  return openModal<Reply>((close) => (
    <Dialog
      title={title}
      action={choices.at(-1)}
      buttons={choices.slice(0, -1).map((choice) => (
        <button name="choice" value={choice}>
          {choice}
        </button>
      ))}
      submit={({ choice = choices.at(-1)!, value = '' }) => close({ choice, value })}
      close={close}
    >
      <p>{message}</p>
      {field && (
        <label>
          {field.label}
          <input
            name="value"
            type={field.type}
            value={field.value ?? ''}
            dir="auto"
            onFocus={(event) => event.currentTarget.select()}
            autocomplete="off"
            required
            autofocus
          />
        </label>
      )}
    </Dialog>
  ));
}

export async function askPassword(message: string): Promise<string | undefined> {
  const field = { label: 'Password', type: 'password' } as const;
  return (await askUser({ title: 'Password needed', message, field, choices: ['Unlock'] }))?.value;
}
