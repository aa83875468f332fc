import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import { sentenceSpans, type Span } from '../../engine/text/sentences';
import { foldCase } from '../../engine/text/words';
import { chooseSource, type NamedFile } from '../components/choose';
import { ShowMore } from '../components/paged-list';
import { Problem } from '../components/problem';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { citePassage } from './citing';

const MATCHES = 20;
/** Laying out more at once would hold up typing. */
const WINDOW = 40_000;

/** A source's text beside the editor. Select in it, or find a sentence by its words, to cite it. */
export function SourcePane(props: { suggested?: string }): JSX.Element {
  const first = query('list_sources', () => ({ limit: 1 }));
  const cited = query('list_sources', () => (props.suggested ? { containing: props.suggested, limit: 1 } : undefined));
  const [chosen, setChosen] = createSignal<NamedFile>();
  const [words, setWords] = createSignal('');
  const [length, setLength] = createSignal(WINDOW);
  const shown = (): NamedFile | undefined => {
    const usual = cited()?.sources[0] ?? first()?.sources[0];
    return chosen() ?? (usual && { path: usual.path, title: usual.facts.title });
  };
  const source = createMemo(() => shown()?.path);
  const choose = async (): Promise<unknown> => setChosen((await chooseSource('Cite which source')) ?? chosen());
  const read = query('read_source', () => (source() ? { path: source()! } : undefined), []);
  const text = (): string => (read.isLoading() ? '' : (read()?.text ?? ''));
  const matches = createMemo((): Span[] => {
    const wanted = foldCase(words()).split(/\s+/).filter(Boolean);
    const holds = (piece: string): boolean => wanted.every((word) => foldCase(piece).includes(word));
    if (wanted.length === 0) return [];
    return [...text().matchAll(/(?:.+\n?)+/g)]
      .filter(([paragraph]) => holds(paragraph))
      .slice(0, MATCHES)
      .flatMap(({ 0: paragraph, index }) =>
        sentenceSpans(paragraph).map(({ start, end }) => ({ start: index + start, end: index + end })),
      )
      .filter(({ start, end }) => holds(text().slice(start, end)));
  });
  return (
    <section class="source-pane" aria-label="Cite a source">
      <Show
        when={first()?.sources.length !== 0}
        fallback={<p class="note">There is no source to cite yet. Add a document first.</p>}
      >
        <div class="row spread one-line">
          <strong dir="auto">{shown()?.title}</strong>
          <button onClick={choose}>Another source…</button>
        </div>
        <input
          type="search"
          aria-label="Find a sentence"
          placeholder="Find a sentence, or select one below"
          onInput={(event) => setWords(event.currentTarget.value)}
        />
        <Problem of={read.failure()} />
        <div tabindex="0" role="group" aria-label="The source's text">
          <Show
            when={words().trim()}
            fallback={
              <>
                <p class="excerpt" dir="auto" data-source={source()} data-offset="0">
                  {text().slice(0, length())}
                </p>
                <ShowMore left={text().length > length()} onClick={() => setLength(length() + WINDOW)} />
              </>
            }
          >
            <ul class="list">
              <For each={matches()} fallback={<li class="muted">No sentence holds these words.</li>}>
                {(span) => (
                  <li>
                    <p dir="auto">{text().slice(span.start, span.end)}</p>
                    <button class="link" onClick={() => attempt(() => citePassage({ source: source()!, ...span }))}>
                      Cite this
                    </button>
                  </li>
                )}
              </For>
            </ul>
          </Show>
        </div>
      </Show>
    </section>
  );
}
