import { createUniqueId, type JSX, onCleanup, onMount, type ParentProps, Show } from 'solid-js';
import type { Fields } from '../state/drafts';
import { Form, type FormProps } from './form';

/** Shows a `dialog` element as a modal. When it goes, the focus returns to where it was. */
export function showModal(dialog: HTMLDialogElement): void {
  onMount(() => dialog.showModal());
  onCleanup(() => dialog.close());
}

interface DialogProps extends FormProps {
  title: string;
  /** The label of the button that closes it and drops its draft, or false for none. Escape keeps the draft. */
  cancel?: string | false;
  /** Otherwise it closes once `submit` has succeeded. */
  staysOpen?: boolean;
  close: () => void;
}

/** A modal form. */
export function Dialog(props: ParentProps<DialogProps>): JSX.Element {
  const heading = createUniqueId();
  const submit = async (fields: Fields): Promise<void> => {
    await props.submit(fields);
    if (!props.staysOpen) props.close();
  };
  const buttons = (
    <>
      <Show when={props.cancel !== false}>
        <button type="reset" class="quiet">
          {props.cancel ?? 'Cancel'}
        </button>
      </Show>
      {props.buttons}
    </>
  );
  return (
    <dialog ref={showModal} aria-labelledby={heading} onCancel={() => props.close()} onReset={() => props.close()}>
      <Form {...props} submit={submit} buttons={buttons}>
        <h2 id={heading}>{props.title}</h2>
        {props.children}
      </Form>
    </dialog>
  );
}
