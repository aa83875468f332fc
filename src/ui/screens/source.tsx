import { Navigate, useParams } from '@solidjs/router';
import { createSignal, For, type JSX, Show } from 'solid-js';
import type { PartCoverage } from '../../engine/compile/coverage';
import { sum } from '../../engine/collections';
import { isMarkdown } from '../../engine/folder/paths';
import { plural, truncate } from '../../engine/text/words';
import { Screen } from '../components/screen';
import { SourceState } from '../components/source-state';
import { addSources, compileSources } from '../state/adding';
import { call } from '../state/engine';
import { showEvidence } from '../state/evidence';
import { isBusy } from '../state/jobs';
import { query } from '../state/query';
import { go, pathInRoute, routeOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { announceChange } from '../state/undo';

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
                <a href={`#${routeOf(page)}`}>{page.title}</a>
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
  const extracted = query('read_source', () => (showsText() ? { path: path() } : undefined));
  const remove = async (): Promise<void> => {
    const title = source()!.facts.title;
    announceChange(`Removed “${title}” and its evidence.`, (await call('remove_source', { path: path() })).change);
    go('/sources');
  };
  const about = (): string =>
    source()
      ? [source()!.facts.authors.join(', '), source()!.facts.date?.slice(0, 4), path()].filter(Boolean).join(' · ')
      : '';
  return (
    <Screen title={source()?.facts.title ?? ''} lede={about()} failure={source.failure()}>
      <Show when={source.failure()?.code === 'not_found' && isMarkdown(path()) && !path().startsWith('sources/')}>
        <Navigate href={routeOf({ path: path() })} />
      </Show>
      <Show when={source()}>
        {(shown) => (
          <>
            <fieldset class="row" disabled={isBusy()}>
              <SourceState source={shown()} />
              <Show
                when={shown().state === 'compiled'}
                fallback={
                  <button onClick={() => attempt(() => addSources([{ path: path() }]))}>Compile what is unread</button>
                }
              >
                <button onClick={() => attempt(() => compileSources([path()], true))}>Recompile</button>
              </Show>
              <button class="quiet" onClick={() => attempt(remove)}>
                Remove
              </button>
            </fieldset>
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
            <ul class="list">
              <For each={shown().parts}>
                {(part) => <Part part={part} source={path()} title={shown().facts.title} />}
              </For>
            </ul>
            <details onToggle={(event) => setShowsText(event.currentTarget.open)}>
              <summary>Extracted text</summary>
              <p class="excerpt" dir="auto">
                {extracted()?.text}
              </p>
            </details>
          </>
        )}
      </Show>
    </Screen>
  );
}
