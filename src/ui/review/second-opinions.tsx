import { createSignal, For, type JSX, type ParentProps, Show } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { PageLink } from '../components/page-link';
import { Problem } from '../components/problem';
import { call } from '../state/engine';
import { dateTime, percent } from '../state/format';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { createWork } from '../state/work';
import { reviewAdversarially } from './adversarial';
import { ConsensusForm } from './consensus';

function Check(props: ParentProps<{ title: string; lede: string; action: string; run: () => unknown }>): JSX.Element {
  const work = createWork();
  return (
    <section class="group">
      <div class="row spread">
        <h2>{props.title}</h2>
        <button disabled={work.isBusy()} onClick={() => work.run(props.run)}>
          {props.action}
        </button>
      </div>
      <p class="muted">{props.lede}</p>
      <Problem of={work.failure()} />
      {props.children}
    </section>
  );
}

export function SecondOpinions(): JSX.Element {
  const checks = query('model_checks', () => ({}));
  const [audit, setAudit] = createSignal<ResultOf<'audit_faithfulness'>>();
  return (
    <>
      <p class="note">These call a model, within your spending cap.</p>
      <Check
        title="Adversarial review"
        lede={`It looks for unsupported, overstated and contestable claims, and its warnings go to the inbox. Changed since their last review: ${plural(checks()?.pagesDue ?? 0, 'page')}.`}
        action="Review changed pages"
        run={() => reviewAdversarially()}
      >
        <label>
          <input
            type="checkbox"
            checked={checks()?.reviewsAfterCompile}
            onChange={({ currentTarget: { checked } }) => attempt(() => call('set_auto_review', { enabled: checked }))}
          />
          Review after every compile
        </label>
      </Check>
      <Check
        title="Faithfulness audit"
        lede="The judge reads each reworded claim against its quotes. No verdict is paid for twice."
        action="Audit"
        run={async () => setAudit(await call('audit_faithfulness', {}))}
      >
        <Show when={audit()} keyed>
          {({ claims, verbatim, cached, judged, unjudged, unsupported }) => (
            <p class="note" role="status">
              {`Of ${plural(claims, 'claim')}, ${verbatim} are word for word, ${cached} had a verdict and ${judged} were judged now. `}
              {unjudged > 0 && `The judge failed on ${unjudged}. `}
              <a href="#/review/lint">Not supported: {unsupported.length}.</a>
            </p>
          )}
        </Show>
      </Check>
      <Check
        title="Red team"
        lede="A model argues against the ten most confident claims. That is its opinion, and changes no page."
        action="Challenge"
        run={() => call('red_team', {}).then(checks.refresh)}
      >
        <Show when={checks()?.redTeam} keyed>
          {({ at, data }) => (
            <>
              <small>{`${data.model} objected to ${data.challenges.length} of ${plural(data.examined, 'claim')}, ${dateTime(at)}.`}</small>
              <ul class="list">
                <For each={data.challenges}>
                  {({ claim, page, text, confidence, objection, test }) => (
                    <li>
                      <PageLink page={page} claim={claim}>
                        {text}
                      </PageLink>{' '}
                      <span class="badge">{percent(confidence)}</span>
                      <p>{objection}</p>
                      <p>To settle it: {test}</p>
                    </li>
                  )}
                </For>
              </ul>
            </>
          )}
        </Show>
      </Check>
      <ConsensusForm />
    </>
  );
}
