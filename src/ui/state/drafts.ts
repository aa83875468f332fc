/** Text that was typed and is not saved yet, kept so that leaving a screen or reloading loses none. */
import { createSignal } from 'solid-js';
import { tab } from './wikis';

/** Drafts for which the browser's storage had no room. While there is one, leaving the app asks first. */
const unstored = new Map<string, unknown>();
window.addEventListener('beforeunload', (event) => unstored.size > 0 && event.preventDefault());

const prefix = (): string => `ibid draft ${tab().wiki?.id} `;

class Draft<Value> {
  private readonly key: string;

  constructor(
    private readonly storage: Storage,
    name: string,
  ) {
    this.key = prefix() + name;
  }

  read(): Value | undefined {
    return (unstored.get(this.key) ?? JSON.parse(this.storage.getItem(this.key) ?? 'null') ?? undefined) as
      Value | undefined;
  }

  write(value: Value): void {
    try {
      this.storage.setItem(this.key, JSON.stringify(value));
      unstored.delete(this.key);
    } catch {
      unstored.set(this.key, value);
    }
  }

  clear(): void {
    this.storage.removeItem(this.key);
    unstored.delete(this.key);
  }
}

/** The editor's text, and the file's text that it follows from. It outlives the tab. */
export type PageDraft = Draft<{ base: string; text: string }>;

export const pageDraft = (path: string): PageDraft => new Draft(localStorage, path);

/** The pages of the open wiki that have a draft. */
export function draftedPages(): string[] {
  return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix()) ? key.slice(prefix().length) : []));
}

export interface FormDraft {
  /** The fields that the user has changed. */
  (): Fields;
  set: (fields: Fields) => void;
  clear: () => void;
}

/** A form's draft lasts as long as the tab. */
export function formDraft(name: string): FormDraft {
  const draft = new Draft<Fields>(sessionStorage, `form ${name}`);
  const [typed, setTyped] = createSignal(draft.read() ?? {});
  return Object.assign(() => typed(), {
    set: (fields: Fields) => draft.write(setTyped((earlier) => ({ ...earlier, ...fields }))),
    clear() {
      draft.clear();
      setTyped({});
    },
  });
}

export type Fields = Record<string, string>;
