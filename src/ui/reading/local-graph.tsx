import { createSignal, For, type JSX, Show } from 'solid-js';
import type { DocumentRow } from '../../engine/store/documents';
import { query } from '../state/query';
import { hrefOf, withParameters } from '../state/routes';

const FIRST = 8;
const STEP = 100;

function Side(props: { name: string; pages: DocumentRow[] }): JSX.Element {
  return (
    <ul aria-label={props.name}>
      <For each={props.pages}>
        {(page) => (
          <li>
            <a href={hrefOf(page)} dir="auto" classList={{ contested: page.status === 'contradicted' }}>
              {page.title}
            </a>
          </li>
        )}
      </For>
    </ul>
  );
}

/** The pages that link here on one side, and those that this page links to on the other. */
export function LocalGraph(props: { path: string }): JSX.Element {
  const [limit, setLimit] = createSignal(FIRST);
  const links = query('list_links', () => ({ path: props.path, limit: limit() }));
  const rows = (): number => Math.max(links()!.from.length, links()!.to.length);
  const curves = (count: number, edge: number): string =>
    Array.from({ length: count }, (_, index) => {
      const y = (rows() - count) / 2 + index + 0.5;
      return `M${edge} ${y}C${(edge + 1) / 2} ${y} ${(edge + 1) / 2} ${rows() / 2} 1 ${rows() / 2}`;
    }).join('');
  return (
    <Show when={links() && rows() > 0}>
      <section>
        <div class="row spread">
          <h2>Linked from, and links to</h2>
          <a class="aside-link" href={`#${withParameters('/graph', { around: props.path })}`}>
            Show in the graph
          </a>
        </div>
        <div class="local-graph" style={{ '--rows': rows() }}>
          <Side name="Linked from" pages={links()!.from} />
          <div aria-hidden="true">
            <svg viewBox={`0 0 2 ${rows()}`} preserveAspectRatio="none">
              <path d={curves(links()!.from.length, 0) + curves(links()!.to.length, 2)} />
            </svg>
          </div>
          <Side name="Links to" pages={links()!.to} />
        </div>
        <Show when={links()!.more}>
          <button class="link aside-link" onClick={() => setLimit(limit() + STEP)}>
            Show more ({links()!.more})
          </button>
        </Show>
      </section>
    </Show>
  );
}
