import { createSignal, type JSX, Show } from 'solid-js';
import { pageChoice } from '../state/page-actions';
import { query } from '../state/query';
import { Chooser } from '../components/chooser';

/** Shows the question that `choosePage` asks. */
export function PageChooser(): JSX.Element {
  return (
    <Show when={pageChoice()} keyed>
      {({ label, except, settle }) => {
        const [text, setText] = createSignal('');
        const found = query('find_pages', () => ({ name: text() }));
        const pages = (): NonNullable<ReturnType<typeof found>>['pages'] =>
          found()?.pages.filter(({ path }) => path !== except) ?? [];
        return (
          <Chooser
            label={label}
            placeholder={`${label}…`}
            text={text()}
            onText={setText}
            isStale={found.isLoading()}
            options={pages().map((page) => ({ name: page.title, detail: page.path, choose: () => settle(page) }))}
            onChoose={({ choose }) => choose()}
            onCancel={() => settle()}
          />
        );
      }}
    </Show>
  );
}
