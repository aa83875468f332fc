import { createSignal, For, type JSX, Show } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';
import type { ClaimDescription } from '../../engine/trust/describe';
import { Steps } from '../components/steps';
import { deleteClaim, editClaim } from '../review/claim-actions';
import { SourceQuality } from '../sources/source-quality';
import { call } from '../state/engine';
import { showEvidence } from '../state/evidence';
import { CLAIM_KINDS, percent } from '../state/format';
import { query } from '../state/query';
import { commit } from '../state/undo';

const EXPLANATIONS = {
  quoted: "These are the source's own words.",
  restated: 'A model reworded this. It passed the code check and the judge.',
  edited: 'Ibid did not write these words, and will not change them.',
};

function Explanation(props: { claim: ResultOf<'read_claim'> }): JSX.Element {
  const remove = (id: string): void => {
    deleteClaim(id);
    showEvidence(undefined);
  };
  return (
    <div class="explanation">
      <ul class="reasons" aria-label="Reasons">
        <For each={props.claim.reasons}>{({ effect, text }) => <li class={effect}>{text}</li>}</For>
      </ul>
      <For each={[...new Map(props.claim.evidence.map(({ source, name }) => [source, name]))]}>
        {([path, name]) => <SourceQuality path={path} label={`Quality of ${name}`} />}
      </For>
      <Steps label="Timeline" steps={props.claim.timeline} />
      <div class="row">
        <Show when={!props.claim.isBlock}>
          <button onClick={() => editClaim(props.claim.id, props.claim.text)}>Edit the claim…</button>
          <Show when={props.claim.kind !== 'quoted'}>
            <button
              onClick={() => commit('Its quotation took its place.', () => call('quote_claim', { id: props.claim.id }))}
            >
              Use the quotation
            </button>
          </Show>
        </Show>
        <button onClick={() => remove(props.claim.id)}>Delete the claim</button>
      </div>
    </div>
  );
}

/** How a claim came to be, and how far it can be trusted. */
export function ClaimStanding(props: { claim: ClaimDescription }): JSX.Element {
  const [isExplained, setExplained] = createSignal(false);
  const latest = query('read_claim', () => ({ id: props.claim.id }));
  const claim = (): ClaimDescription => (latest()?.id === props.claim.id ? latest()! : props.claim);
  return (
    <>
      <div class="row standing">
        <span class="badge" title={EXPLANATIONS[claim().kind]}>
          {CLAIM_KINDS[claim().kind]}
        </span>
        <Show when={claim().disputed}>
          <a class="badge warn" href="#/review">
            Disputed
          </a>
        </Show>
        <Show when={claim().superseded}>
          <span class="badge warn">Superseded</span>
        </Show>
        <button class="link" aria-expanded={isExplained()} onClick={() => setExplained(!isExplained())}>
          <small>Confidence {percent(claim().confidence)}.</small> Why?
        </button>
      </div>
      <Show when={claim().warning}>
        {(warning) => <p class="note">{`A review found it ${warning().kind}: ${warning().concern}`}</p>}
      </Show>
      <Show when={isExplained() && latest()}>{(full) => <Explanation claim={full()} />}</Show>
    </>
  );
}
