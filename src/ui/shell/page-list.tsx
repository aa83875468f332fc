import { useLocation } from '@solidjs/router';
import { createMemo, createSignal, For, type JSX, onCleanup, Show } from 'solid-js';
import { query } from '../state/query';
import { hrefOf, routeOf } from '../state/routes';

const ROW_PX = 32;
/** Rows are fetched in blocks of this many: those in view, with one block before and one after. */
const BLOCK = 40;

/** Every page of the wiki, of which only the rows near the view exist. */
export function PageList(): JSX.Element {
  const location = useLocation();
  const [top, setTop] = createSignal(0);
  const [height, setHeight] = createSignal(0);
  const offset = createMemo(() => Math.max(0, Math.floor(top() / ROW_PX / BLOCK) - 1) * BLOCK);
  const limit = createMemo(() => (Math.ceil(height() / ROW_PX / BLOCK) + 3) * BLOCK);
  const listed = query('list_pages', () => ({ offset: offset(), limit: limit() }));
  const rows = createMemo(
    () => new Map(listed()?.pages.map((page, index) => [page.path, { page, index: listed()!.offset + index }])),
  );
  const measure = (element: HTMLElement): void => {
    const resizes = new ResizeObserver(() => setHeight(element.clientHeight));
    resizes.observe(element);
    onCleanup(() => resizes.disconnect());
  };
  return (
    <div class="page-list" ref={measure} onScroll={(event) => setTop(event.currentTarget.scrollTop)}>
      <Show when={listed()?.total === 0}>
        <small>Pages appear here as you add documents.</small>
      </Show>
      <ul style={{ height: `${(listed()?.total ?? 0) * ROW_PX}px` }}>
        <For each={[...rows().keys()]}>
          {(path) => (
            <Show when={rows().get(path)}>
              {(row) => (
                <li
                  style={{ top: `${row().index * ROW_PX}px`, height: `${ROW_PX}px` }}
                  aria-posinset={row().index + 1}
                  aria-setsize={listed()?.total}
                >
                  <a
                    href={hrefOf({ path })}
                    aria-current={location.pathname === routeOf({ path }) ? 'page' : undefined}
                  >
                    <span dir="auto">{row().page.title}</span>
                    <Show when={row().page.status === 'contradicted'}>
                      <span class="dot" role="img" aria-label="Contested" title="Contested: see Review" />
                    </Show>
                  </a>
                </li>
              )}
            </Show>
          )}
        </For>
      </ul>
    </div>
  );
}
