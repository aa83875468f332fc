import X from 'lucide-solid/icons/x';
import { For, type JSX, lazy, Show } from 'solid-js';
import type { Quotation } from '../../engine/search/context';
import type { QuoteInPlace } from '../../engine/sources/evidence';
import { Problem } from '../components/problem';
import { type Evidence, showEvidence } from '../state/evidence';
import { query } from '../state/query';
import { sourceHrefOf } from '../state/routes';
import { ClaimStanding } from './claim-standing';
import { Excerpt } from './excerpt';
import { Picture } from './picture';
import './evidence.css';

const PdfView = lazy(() => import('./pdf-view'));

function Place(props: { path: string; place: QuoteInPlace }): JSX.Element {
  const { path, place } = props;
  const page = place.format === 'pdf' && !place.isOutdated && Number(/page=(\d+)/.exec(place.fragment ?? '')?.[1]);
  const isRecognised = /(^|, |\()OCR\)?$/.test(place.label ?? '');
  return (
    <>
      <Show when={place.isOutdated}>
        <p class="note">The original has changed or gone since. This is the text that was cited.</p>
      </Show>
      <Show when={isRecognised}>
        <p class="note">These words were read from an image, and may be misread. Compare them with the original.</p>
      </Show>
      <Show when={!page || isRecognised}>
        <Excerpt place={isRecognised ? { ...place, before: '', after: '' } : place} />
      </Show>
      <Show when={page}>
        {(number) => <PdfView path={path} page={number()} quote={place.match} fallback={<Excerpt place={place} />} />}
      </Show>
      <Show when={place.format === 'image' && !place.isOutdated}>
        <Picture path={path} />
      </Show>
    </>
  );
}

function Original(props: { quotation: Quotation }): JSX.Element {
  const place = query('show_evidence', () => props.quotation);
  return (
    <div class="original" tabindex="0" role="region" aria-label="The original">
      <Problem of={place.failure()} />
      <Show when={place()} keyed>
        {(found) =>
          found.found ? (
            <Place path={props.quotation.source} place={found} />
          ) : (
            <p class="note bad">The source does not hold these words. The citation may have been edited.</p>
          )
        }
      </Show>
    </div>
  );
}

export function EvidencePanel(props: { evidence: Evidence }): JSX.Element {
  const selected = (): Quotation | undefined => props.evidence.quotations[props.evidence.selected];
  return (
    <aside class="evidence" aria-label="Evidence">
      <header>
        <div class="row spread">
          <h2>Evidence</h2>
          <button class="icon" aria-label="Close the evidence" onClick={() => showEvidence(undefined)}>
            <X />
          </button>
        </div>
        <Show when={props.evidence.claim}>{(claim) => <ClaimStanding claim={claim()} />}</Show>
        <Show when={props.evidence.quotations.length > 1}>
          <div class="row tabs">
            <For each={props.evidence.quotations}>
              {({ name }, index) => (
                <button
                  aria-pressed={index() === props.evidence.selected}
                  onClick={() => showEvidence({ ...props.evidence, selected: index() })}
                >
                  {name}
                </button>
              )}
            </For>
          </div>
        </Show>
        <Show when={selected()} fallback={<p class="note bad">This sentence's citation is missing from the page.</p>}>
          {(quotation) => (
            <figure>
              <blockquote dir="auto">“{quotation().quote}”</blockquote>
              <figcaption>
                <a href={sourceHrefOf(quotation().source)}>{quotation().name}</a>
              </figcaption>
            </figure>
          )}
        </Show>
      </header>
      <Show when={selected()} keyed>
        {(quotation) => <Original quotation={quotation} />}
      </Show>
    </aside>
  );
}
