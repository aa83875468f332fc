import { For, type JSX, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { PageLink } from '../components/page-link';
import { Pending } from '../components/problem';
import { percent } from '../state/format';
import { query } from '../state/query';
import { Group } from './group';

const LISTS = [
  ['contested', 'Contested'],
  ['stale', 'Stale'],
  ['lowConfidence', 'Low confidence'],
  ['cascadeRisk', 'Weak, and others rest on them'],
] as const;

export function HealthView(): JSX.Element {
  const health = query('health', () => ({}));
  return (
    <>
      <Pending of={health} />
      <Show when={health()}>
        {(report) => (
          <>
            <dl class="figures">
              <For
                each={[
                  ['Claims', report().claims],
                  ['Mean confidence', percent(report().averageConfidence)],
                  ['High', report().levels.high],
                  ['Medium', report().levels.medium],
                  ['Low', report().levels.low],
                ]}
              >
                {([name, value]) => (
                  <div>
                    <dt>{name}</dt>
                    <dd>{value!.toLocaleString('en')}</dd>
                  </div>
                )}
              </For>
            </dl>
            <Show when={LISTS.every(([key]) => report()[key].count === 0)}>
              <p class="note">No claim is contested, stale or weak.</p>
            </Show>
            <For each={LISTS}>
              {([key, title]) => (
                <Group title={title} count={report()[key].count}>
                  <ul class="list">
                    <For each={report()[key].claims}>
                      {({ id, page, text, confidence, reasons, dependents }) => (
                        <li>
                          <PageLink page={page} claim={id}>
                            {text}
                          </PageLink>{' '}
                          <span class="badge">{percent(confidence)}</span>
                          <p>
                            {reasons.flatMap((reason) => (reason.effect === 'lowers' ? reason.text : [])).join(' ') ||
                              reasons[0]?.text}
                            {dependents.length > 0 &&
                              ` It is relied on in ${plural(dependents.length, 'page')}: ${dependents.join(', ')}.`}
                          </p>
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
    </>
  );
}
