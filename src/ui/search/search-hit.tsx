import { For, type JSX, Show } from 'solid-js';
import type { Hit } from '../../engine/search/search';
import { MARK_NAMES } from '../state/format';
import { hrefOf } from '../state/routes';

export function SearchHit(props: { hit: Hit }): JSX.Element {
  const section = (): string | undefined => (props.hit.section === props.hit.title ? undefined : props.hit.section);
  const warning = (): string | undefined =>
    props.hit.mark ? MARK_NAMES[props.hit.mark] : /^(stale|contradicted)$/.exec(props.hit.status ?? '')?.[0];
  return (
    <li>
      <div class="row">
        <a class="hit-title" dir="auto" href={hrefOf(props.hit, { heading: section() })}>
          {props.hit.title}
          <Show when={section()}>
            <span class="muted"> › {section()}</span>
          </Show>
        </a>
        <span class="badge">{props.hit.type ?? props.hit.kind}</span>
        <Show when={warning()}>
          <span class="badge warn">{warning()}</span>
        </Show>
      </div>
      <p dir="auto">
        <For each={props.hit.highlights}>
          {({ start, end }, index) => (
            <>
              {props.hit.snippet.slice(props.hit.highlights[index() - 1]?.end ?? 0, start)}
              <mark>{props.hit.snippet.slice(start, end)}</mark>
            </>
          )}
        </For>
        {props.hit.snippet.slice(props.hit.highlights.at(-1)?.end ?? 0)}
      </p>
      <small>{props.hit.path}</small>
    </li>
  );
}
