import { useSearchParams } from '@solidjs/router';
import { createMemo, For, type JSX, Show } from 'solid-js';
import { groupBy, sum } from '../../engine/collections';
import type { ArgumentsOf, ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { confirmEdits } from '../components/confirm-edits';
import { Pending } from '../components/problem';
import { addSources, compileSources } from '../sources/adding';
import { refreshSource } from '../sources/revising';
import { call } from '../state/engine';
import { query } from '../state/query';
import { hrefOf } from '../state/routes';
import { attempt } from '../state/toasts';
import { commit } from '../state/undo';
import { Group } from './group';
import { purge } from './purge-dialog';

type Cause = ResultOf<'lint_groups'>['groups'][number];
type Finding = Cause['findings'][number];
type Selection = ArgumentsOf<'fix_findings'>;

const CAUSES_SHOWN = 30;

async function offerFixes(selection: Selection): Promise<void> {
  const { ids, edits } = await call('preview_fixes', selection);
  const findings = plural(ids.length, 'finding');
  const message = 'This is one change, and it can be undone.';
  if (await confirmEdits(edits, { title: `Fix ${findings}`, message, action: 'Apply' }))
    commit(`${findings} fixed.`, () => call('fix_findings', { ids }));
}

/** What can be done about a finding that needs more than an edit. */
function remedyFor({ id, rule, page, target, fix }: Finding): [string, () => unknown] | undefined {
  if (fix) return [`${fix}…`, () => offerFixes({ ids: [id] })];
  const remedies: Partial<Record<Finding['rule'], [string, () => unknown]>> = {
    secret: ['Purge…', () => purge(id)],
    'personal-data': ['Purge…', () => purge(id)],
    'duplicate-page': [
      'Merge',
      () => commit('The pages are merged.', () => call('merge_pages', { from: page, into: target! })),
    ],
    'unread-source': ['Compile', () => compileSources([page])],
    'stale-source': ['Compile again', () => addSources([{ path: page }])],
    'old-snapshot': ['Fetch again', () => refreshSource(page)],
  };
  return remedies[rule];
}

function FindingRow(finding: Finding): JSX.Element {
  const { page, source, claim, message, rule } = finding;
  const remedy = remedyFor(finding);
  return (
    <li class="row spread">
      <div>
        <a href={hrefOf({ path: page, kind: page === source ? 'source' : 'page' }, { claim })}>
          {finding.title ?? page}
        </a>
        <p dir="auto">{message}</p>
      </div>
      {remedy && <button onClick={() => attempt(remedy[1])}>{remedy[0]}</button>}
      {(rule === 'dispute' || rule === 'adversarial') && <a href="#/review">Decide</a>}
    </li>
  );
}

function Buttons(props: { of: Selection; page?: string; fixes: number }): JSX.Element {
  return (
    <div class="row">
      <button
        class="quiet"
        onClick={() =>
          commit('Lint no longer reports them.', () => call('ignore_findings', { ...props.of, page: props.page }))
        }
      >
        Ignore
      </button>
      <Show when={props.fixes > 1}>
        <button onClick={() => attempt(() => offerFixes({ ...props.of, page: props.page }))}>Fix {props.fixes}…</button>
      </Show>
    </div>
  );
}

/** One rule's findings, by cause. */
function RuleGroup(props: { causes: Cause[]; page?: string }): JSX.Element {
  return (
    <Group
      title={props.causes[0]?.title ?? ''}
      count={sum(props.causes, ({ count }) => count)}
      action={
        <Buttons
          page={props.page}
          of={{ rule: props.causes[0]?.rule }}
          fixes={sum(props.causes, ({ fixes }) => fixes)}
        />
      }
    >
      <For each={props.causes.slice(0, CAUSES_SHOWN)}>
        {({ rule, cause, count, fixes, findings }) => (
          <details open={props.causes.length === 1 && count <= 5}>
            <summary dir="auto">{cause ? `${cause} (${count})` : plural(count, 'finding')}</summary>
            <ul class="list">
              <For each={findings}>{FindingRow}</For>
            </ul>
            <Show when={count > findings.length}>
              <p class="muted">And {count - findings.length} more.</p>
            </Show>
            <Show when={props.causes.length > 1}>
              <Buttons page={props.page} of={{ rule, cause }} fixes={fixes} />
            </Show>
          </details>
        )}
      </For>
      <Show when={props.causes.length > CAUSES_SHOWN}>
        <p class="muted">And {plural(props.causes.length - CAUSES_SHOWN, 'smaller cause')}.</p>
      </Show>
    </Group>
  );
}

export function LintView(): JSX.Element {
  const [parameters] = useSearchParams<{ page: string }>();
  const result = query('lint_groups', () => ({ page: parameters.page }));
  const byRule = createMemo(() => groupBy(result()?.groups ?? [], ({ rule }) => rule));

  return (
    <>
      <Show when={parameters.page}>
        <p class="note">
          Only {parameters.page}. <a href="#/review/lint">Lint the whole wiki</a>
        </p>
      </Show>
      <Pending of={result} />
      <Show when={result()?.groups.length === 0}>
        <p class="note">Lint finds nothing wrong.</p>
      </Show>
      <For each={[...byRule().keys()]}>
        {(name) => <RuleGroup causes={byRule().get(name) ?? []} page={parameters.page} />}
      </For>

      <p class="group">
        <button class="link" onClick={() => attempt(() => purge())}>
          Purge a secret that lint did not find…
        </button>
      </p>
    </>
  );
}
