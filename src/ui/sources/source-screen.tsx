import { Navigate, useParams } from '@solidjs/router';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { sum } from '../../engine/collections';
import type { PartCoverage } from '../../engine/compile/coverage';
import { baseName, isMarkdown } from '../../engine/folder/paths';
import { plural, truncate } from '../../engine/text/words';
import { PagedList } from '../components/paged-list';
import { Screen } from '../components/screen';
import { showEvidence } from '../state/evidence';
import { factLine } from '../state/format';
import { query } from '../state/query';
import { hrefOf, pathInRoute, routeOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { addSources } from './adding';
import { ExtractedText } from './extracted-text';
import { SourceActions } from './source-actions';

function Part(props: { part: PartCoverage; source: string; title: string }): JSX.Element {
  const open = (): void =>
    void showEvidence({
      quotations: [{ source: props.source, quote: props.part.opening, name: props.title }],
      selected: 0,
    });
  return (
    <li>
      <div class="row spread">
        <button class="link" onClick={open} dir="auto">
          {props.part.heading || truncate(props.part.opening, 60)}
        </button>
        <small>{props.part.place}</small>
      </div>
      <Show when={!props.part.unread} fallback={<p class="note bad">Unread. {props.part.unread}</p>}>
        <meter value={props.part.cited} max={props.part.sentences} aria-label="Sentences cited" />
        <p>
          {props.part.cited} of {plural(props.part.sentences, 'sentence')} cited
          <For each={props.part.pages}>
            {(page, index) => (
              <>
                {index() === 0 ? ' in ' : ', '}
                <a href={hrefOf(page)}>{page.title}</a>
              </>
            )}
          </For>
        </p>
      </Show>
    </li>
  );
}

export default function SourceScreen(): JSX.Element {
  const params = useParams();
  const path = (): string => pathInRoute(params.path);
  const source = query('source_coverage', () => ({ path: path() }));
  const [showsText, setShowsText] = createSignal(false);

  const listed = query('list_sources', () =>
    source.failure()?.code === 'not_found' ? { containing: path() } : undefined,
  );
  const isUnadded = (): boolean => !!listed()?.unadded.includes(path());
  const about = (): string | undefined => {
    const { authors, date, doi } = source()?.facts ?? {};
    return authors && factLine(authors.join(', '), date?.slice(0, 4), doi && `doi:${doi}`, path());
  };
  return (
    <Screen
      title={source()?.facts.title ?? (source.failure() ? baseName(path()) : '')}
      lede={about()}
      failure={isUnadded() ? undefined : source.failure()}
    >
      <Show when={source.failure()?.code === 'not_found' && isMarkdown(path()) && !path().startsWith('sources/')}>
        <Navigate href={routeOf({ path: path() })} />
      </Show>
      <Show when={isUnadded()}>
        <p class="note row spread">
          <span>This file has not been compiled.</span>
          <button onClick={() => attempt(() => addSources([{ path: path() }]))}>Compile</button>
        </p>
        <ExtractedText path={path()} />
      </Show>
      <Show when={source()}>
        {(shown) => (
          <>
            <SourceActions source={shown()} />
            <Show when={shown().fallbacks > 0}>
              <p class="note">
                The model gave no usable reply for {plural(shown().fallbacks, 'sentence')}, so the pages quote them as
                they stand.
              </p>
            </Show>
            <h2>Coverage</h2>
            <p class="muted">
              The wiki draws on {shown().parts.filter(({ cited }) => cited > 0).length} of{' '}
              {plural(shown().parts.length, 'part')}, and cites{' '}
              {sum(shown().parts, ({ cited }) => cited).toLocaleString('en')} of{' '}
              {plural(
                sum(shown().parts, ({ sentences }) => sentences),
                'sentence',
              )}
              .
            </p>
            <PagedList each={shown().parts} step={100}>
              {(part) => <Part part={part} source={path()} title={shown().facts.title} />}
            </PagedList>
            <details onToggle={(event) => setShowsText(event.currentTarget.open)}>
              <summary>Extracted text</summary>
              <Show when={showsText()}>
                <ExtractedText path={path()} />
              </Show>
            </details>
          </>
        )}
      </Show>
    </Screen>
  );
}
