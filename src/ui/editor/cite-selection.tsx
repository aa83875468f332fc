import { createSignal, type JSX, Show } from 'solid-js';
import { listen } from '../state/listen';
import { attempt } from '../state/toasts';
import { citePassage, type Passage } from './citing';

const BUTTON = { width: 110, height: 48 };

/** An element with `data-source` holds that source's extracted text, from `data-offset` on. */
function selectedPassage(): (Passage & { box: DOMRect }) | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const { startContainer: node } = range;
  const holder = (node instanceof Element ? node : node.parentElement)?.closest<HTMLElement>(
    '[data-source][data-offset]',
  );
  if (!holder?.contains(range.endContainer)) return undefined;
  const before = new Range();
  before.setStart(holder, 0);
  before.setEnd(node, range.startOffset);
  const start = Number(holder.dataset.offset) + before.toString().length;
  return {
    source: holder.dataset.source!,
    start,
    end: start + range.toString().length,
    box: range.getBoundingClientRect(),
  };
}

/** Offers "Cite this" under text that is selected in a source. */
export function CiteSelection(): JSX.Element {
  const [passage, setPassage] = createSignal<ReturnType<typeof selectedPassage>>();
  listen('selectionchange', () => setPassage(selectedPassage()));
  listen('scroll', () => passage() && setPassage(selectedPassage()), true);
  return (
    <Show when={passage()}>
      {(shown) => (
        <button
          class="primary cite-this"
          style={{
            left: `${Math.min(shown().box.left, innerWidth - BUTTON.width)}px`,
            top: `${Math.min(shown().box.bottom + 8, innerHeight - BUTTON.height)}px`,
          }}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => {
            const { source, start, end } = shown();
            getSelection()?.removeAllRanges();
            attempt(() => citePassage({ source, start, end }));
          }}
        >
          Cite this
        </button>
      )}
    </Show>
  );
}
