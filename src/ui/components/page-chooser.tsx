import { createSignal } from 'solid-js';
import { query } from '../state/query';
import { Chooser, type Option } from './chooser';
import { openModal } from './modals';

export interface PageName {
  path: string;
  title: string;
}

/** Undefined means that the user cancelled. */
export function choosePage(label: string, except?: string): Promise<PageName | undefined> {
  return openModal<PageName>((close) => {
    const [text, setText] = createSignal('');
    const found = query('find_pages', () => ({ name: text() }));
    const options = (): Option[] =>
      (found()?.pages ?? [])
        .filter(({ path }) => path !== except)
        .map((page) => ({ name: page.title, detail: page.path, choose: () => close(page) }));
    return (
      <Chooser
        label={label}
        placeholder={`${label}…`}
        text={text()}
        onText={setText}
        isStale={found.isLoading()}
        options={options()}
        onChoose={({ choose }) => choose()}
        onCancel={close}
      />
    );
  });
}
