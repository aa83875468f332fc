import { type JSX, onMount, type ParentProps, Show } from 'solid-js';
import { type Fields, type FormDraft, formDraft } from '../state/drafts';
import { createWork } from '../state/work';
import { Problem } from './problem';

type Submission = SubmitEvent & { currentTarget: HTMLFormElement };

/** A submit handler that gets the form's fields, with the name and value of the button that was pressed. */
export function onFields(handle: (fields: Fields) => unknown): (event: Submission) => void {
  return (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.currentTarget, event.submitter)) as Fields);
  };
}

/** The items of a list that was typed into one field. */
export function itemsOf(text: string = '', separator: string = ','): string[] {
  return text.split(separator).flatMap((item) => item.trim() || []);
}

export interface FormProps {
  /** The main button's label. */
  action?: string;
  busyAction?: string;
  /** Buttons beside the main one. */
  buttons?: JSX.Element;
  /** Under this name, what is typed is kept until it is submitted or the form is reset. Passwords never are. */
  draft?: string;
  submit: (fields: Fields) => unknown;
}

function keepTyped(form: HTMLFormElement, draft: FormDraft): void {
  form.addEventListener('input', ({ target }) => {
    const { name, type, value } = target as HTMLInputElement;
    if (name && type !== 'password' && type !== 'checkbox') draft.set({ [name]: value });
  });
  onMount(() => {
    for (const [name, value] of Object.entries(draft())) {
      const field = form.elements.namedItem(name) as HTMLInputElement | null;
      if (field) field.value = value;
    }
  });
}

/** If `submit` fails, the form stays as it was typed, and shows the cause. */
export function Form(props: ParentProps<FormProps>): JSX.Element {
  const work = createWork();
  const draft = props.draft ? formDraft(props.draft) : undefined;
  const submit = (fields: Fields): Promise<void> =>
    work.run(async () => {
      await props.submit(fields);
      draft?.clear();
    });
  return (
    <form
      class="form"
      ref={(form) => draft && keepTyped(form, draft)}
      onSubmit={onFields(submit)}
      onReset={() => draft?.clear()}
    >
      {props.children}
      <Problem of={work.failure()} />
      <div class="row form-buttons">
        {props.buttons}
        <Show when={props.action}>
          <button class="primary" aria-disabled={work.isBusy()}>
            {(work.isBusy() && props.busyAction) || props.action}
          </button>
        </Show>
      </div>
    </form>
  );
}
