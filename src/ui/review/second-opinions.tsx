import { createSignal, For, type JSX, type ParentProps, Show } from 'solid-js';
import type { ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { call } from '../state/engine';
import { dateTime } from '../state/format';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { percent } from './actions';
import { reviewAdversarially } from './mounts';
import { Group, PageLink } from './parts';

function Check(props: ParentProps<{ title: string; lede: string; action: string; run: () => unknown }>): JSX.Element {
  return (
    <section class="group">
      <div class="row spread">
        <h2>{props.title}</h2>
        <button onClick={() => attempt(props.run)}>{props.action}</button>
      </div>
      <p class="muted">{props.lede}</p>
      {props.children}
    </section>
  );
}

function ConsensusForm(): JSX.Element {
  const [result, setResult] = createSignal<ResultOf<'consensus'>>();
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const { question = '', others = '' } = Object.fromEntries(new FormData(event.currentTarget)) as Record<
      string,
      string
    >;
    attempt(async () => {
      const { choices } = await call('get_models', {});
      const models = others
        .split(',')
        .flatMap((name) => (name.trim() ? { ...(choices.answer ?? choices.default), model: name.trim() } : []));
      setResult(await call('consensus', { question, models }));
    });
  };
  return (
    <section class="group">
      <h2>Consensus</h2>
      <p class="muted">
        One question, with the same evidence, goes to each model that you have set and to any others that you name.
      </p>
      <form class="fields" onSubmit={submit}>
        <label>
          Question <input name="question" required dir="auto" />
        </label>
        <label>
          More models of your provider <input name="others" placeholder="Names, with commas between" />
        </label>
        <button>Compare</button>
      </form>
      <Show when={result()} keyed>
        {({ answers, agreed, differing }) => (
          <>
            <div class="sides group">
              <For each={answers}>
                {({ model, answer, failure }) => (
                  <div class="side">
                    <strong>{model}</strong>
                    <p classList={{ 'note bad': !!failure }} dir="auto">
                      {failure?.message ?? answer}
                    </p>
                  </div>
                )}
              </For>
            </div>
            <For each={[['Where they differ', differing] as const, ['Where they agree', agreed] as const]}>
              {([title, points]) => (
                <Group title={title} count={points.length}>
                  <ul class="list">
                    <For each={points}>
                      {({ text, models, isSupported }) => (
                        <li>
                          <span dir="auto">{text}</span>{' '}
                          {!isSupported && <span class="badge warn">Not in the sources</span>}
                          <p>{models.join(', ')}</p>
                        </li>
                      )}
                    </For>
                  </ul>
                </Group>
              )}
            </For>
          </>
        )}
      </Show>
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
