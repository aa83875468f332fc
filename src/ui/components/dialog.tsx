import { createUniqueId, type JSX, onMount, type ParentProps } from 'solid-js';

/** A modal form. `onSubmit` gets its fields, and the value of the button that was pressed as `choice`. */
export function Dialog(
  props: ParentProps<{ title: string; onSubmit: (fields: Record<string, string>) => void; onCancel: () => void }>,
): JSX.Element {
  const heading = createUniqueId();
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    props.onSubmit(Object.fromEntries(new FormData(event.currentTarget, event.submitter)) as Record<string, string>);
  };
  return (
    <dialog
      ref={(dialog) => onMount(() => dialog.showModal())}
      aria-labelledby={heading}
      onCancel={() => props.onCancel()}
    >
      <form onSubmit={submit}>
        <h2 id={heading}>{props.title}</h2>
        {props.children}
      </form>
    </dialog>
  );
}
