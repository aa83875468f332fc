import { createSignal } from 'solid-js';
import { type Query, query } from '../state/query';
import { Chooser, type Option } from './chooser';
import { openModal } from './modals';

export interface NamedFile {
  path: string;
  title: string;
}

const SOURCES_OFFERED = 12;

/** Asks for one of the files that `search` finds for what is typed. Undefined means that the user cancelled. */
function chooseFile<Result>(
  label: string,
  search: (text: () => string) => Query<Result>,
  filesOf: (result: Result) => NamedFile[],
): Promise<NamedFile | undefined> {
  return openModal<NamedFile>((close) => {
    const [text, setText] = createSignal('');
    const found = search(text);
    const options = (): Option[] =>
      (found() ? filesOf(found()!) : []).map((file) => ({
        name: file.title,
        detail: file.path,
        choose: () => close(file),
      }));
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

export function choosePage(label: string, except?: string): Promise<NamedFile | undefined> {
  return chooseFile(
    label,
    (text) => query('find_pages', () => ({ name: text() })),
    ({ pages }) => pages.filter(({ path }) => path !== except),
  );
}

export function chooseSource(label: string): Promise<NamedFile | undefined> {
  return chooseFile(
    label,
    (text) => query('list_sources', () => ({ containing: text(), limit: SOURCES_OFFERED })),
    ({ sources }) => sources.map(({ path, facts }) => ({ path, title: facts.title })),
  );
}
