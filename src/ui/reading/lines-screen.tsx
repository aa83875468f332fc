import { useParams, useSearchParams } from '@solidjs/router';
import { createEffect, Index, type JSX, Show } from 'solid-js';
import { baseName } from '../../engine/folder/paths';
import { plural } from '../../engine/text/words';
import { Screen } from '../components/screen';
import { query } from '../state/query';
import { pathInRoute } from '../state/routes';
import './page.css';

/** A YAML or JSON file, or the lines that another tool's citation points at. */
export default function LinesScreen(): JSX.Element {
  const params = useParams();
  const [range] = useSearchParams<{ from: string; to: string }>();
  const first = (): number | undefined => Number(range.from) || undefined;
  const last = (): number | undefined => Number(range.to) || first();
  const opened = query('read_lines', () => ({ file: pathInRoute(params.path), firstLine: first(), lastLine: last() }));
  const lede = (): string =>
    [opened()?.path, first() && `lines ${first()}–${last()}`, opened()?.page && `page ${opened()!.page}`]
      .filter(Boolean)
      .join(', ');
  const reveal = (list: HTMLElement): void =>
    createEffect(() => opened() && list.querySelector('mark')?.scrollIntoView({ block: 'center' }));
  return (
    <Screen title={baseName(pathInRoute(params.path))} lede={lede()} failure={opened.failure()}>
      <Show when={opened()}>
        {(file) => (
          <>
            <Show when={(first() ?? 0) > file().total}>
              <p class="note bad">
                The file has only {plural(file().total, 'line')}, so the citation is wrong or out of date.
              </p>
            </Show>
            <ol class="file-lines" start={file().from} ref={reveal}>
              <Index each={file().lines}>
                {(line, index) => (
                  <li dir="auto">
                    {file().from + index >= first()! && file().from + index <= last()! ? <mark>{line()}</mark> : line()}
                  </li>
                )}
              </Index>
            </ol>
            <Show when={file().lines.length < file().total}>
              <p class="muted">
                {file().lines.length.toLocaleString('en')} of {plural(file().total, 'line')} are shown.
              </p>
            </Show>
          </>
        )}
      </Show>
    </Screen>
  );
}
