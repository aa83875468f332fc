import { type JSX, Show } from 'solid-js';
import type { ClaimDescription } from '../../engine/trust/describe';

const KINDS = {
  quoted: ['Quoted', "These are the source's own words."],
  restated: ['Restated', 'A model reworded this. It passed the code check and the judge.'],
  edited: ['Your wording', 'Ibid did not write these words, and will not change them.'],
};

/** How a claim came to be, and how far it can be trusted. */
export function ClaimStanding(props: { claim: ClaimDescription }): JSX.Element {
  return (
    <div class="row standing">
      <span class="badge" title={KINDS[props.claim.kind][1]}>
        {KINDS[props.claim.kind][0]}
      </span>
      <Show when={props.claim.disputed}>
        <span class="badge warn">Disputed</span>
      </Show>
      <Show when={props.claim.superseded}>
        <span class="badge warn">Superseded</span>
      </Show>
      <small>Confidence {Math.round(props.claim.confidence * 100)}%</small>
    </div>
  );
}
