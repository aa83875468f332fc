import { computePosition, flip, inline, offset, shift } from '@floating-ui/dom';
import { createSignal, type JSX, onCleanup, Show } from 'solid-js';
import { decodePath } from '../../engine/markdown/citations';
import { truncate } from '../../engine/text/words';
import { call } from '../state/engine';
import { CLAIM_KINDS, factLine, percent } from '../state/format';
import { listen } from '../state/listen';
import { evidenceOf } from './claims';

interface Preview {
  anchor: HTMLElement;
  title: string;
  text: string;
  facts: string;
}

const PREVIEWED = '.prose a[href^="#/page/"], .prose .cite, .local-graph a[href^="#/page/"]';
const DELAY_MS = 350;

async function previewOf(anchor: HTMLElement): Promise<Preview | undefined> {
  const { claim, quotations, selected = 0 } = evidenceOf(anchor) ?? {};
  const quotation = quotations?.[selected];
  if (claim && quotation) {
    const facts = factLine(
      CLAIM_KINDS[claim.kind],
      `confidence ${percent(claim.confidence)}`,
      claim.disputed && 'disputed',
    );
    return { anchor, title: quotation.name, text: `“${truncate(quotation.quote, 320)}”`, facts };
  }
  const target = /^#\/page\/([^?]*)/.exec(anchor.getAttribute('href') ?? '')?.[1];
  const { found } = target ? await call('resolve_link', { target: decodePath(target) }) : {};
  return (
    found && {
      anchor,
      title: found.title,
      text: found.summary,
      facts: factLine(found.type, found.status !== 'active' && found.status),
    }
  );
}

/** A card for the link or citation that the mouse rests on, or that has the keyboard's focus. */
export default function HoverPreview(): JSX.Element {
  const [preview, setPreview] = createSignal<Preview>();
  let current: HTMLElement | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const watch = (anchor: HTMLElement | null): void => {
    if (anchor === current) return;
    current = anchor;
    clearTimeout(timer);
    setPreview(undefined);
    const show = (found?: Preview): unknown => current === anchor && anchor?.isConnected && setPreview(found);
    if (anchor) timer = setTimeout(() => void previewOf(anchor).then(show, () => show()), DELAY_MS);
  };
  const anchorOf = ({ target }: Event): HTMLElement | null => (target as Element).closest(PREVIEWED);
  listen('pointerover', (event) => {
    if (event.pointerType === 'mouse' && !(event.target as Element).closest('.preview')) watch(anchorOf(event));
  });
  listen('focusin', (event) => watch(anchorOf(event)?.matches(':focus-visible') ? anchorOf(event) : null));
  for (const type of ['click', 'keydown', 'wheel'] as const) listen(type, () => watch(null), true);
  onCleanup(() => clearTimeout(timer));

  const place = async (anchor: HTMLElement, card: HTMLElement): Promise<void> => {
    const middleware = [inline(), offset(2), flip(), shift({ padding: 12 })];
    const { x, y } = await computePosition(anchor, card, { strategy: 'fixed', placement: 'bottom-start', middleware });
    card.style.translate = `${x}px ${y}px`;
  };
  return (
    <Show when={preview()} keyed>
      {({ anchor, title, text, facts }) => (
        <div class="preview" role="tooltip" ref={(card) => queueMicrotask(() => void place(anchor, card))}>
          <strong dir="auto">{title}</strong>
          <p dir="auto">{text}</p>
          <small>{facts}</small>
        </div>
      )}
    </Show>
  );
}
