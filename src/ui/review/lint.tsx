import { useSearchParams } from '@solidjs/router';
import { For, type JSX, Show } from 'solid-js';
import { groupBy, sum } from '../../engine/collections';
import type { ArgumentsOf, ResultOf } from '../../engine/operations/table';
import { plural } from '../../engine/text/words';
import { addSources, compileSources } from '../state/adding';
import { call } from '../state/engine';
import { query } from '../state/query';
import { routeOf } from '../state/routes';
import { attempt, toast } from '../state/toasts';
import { commit, openDialog } from './actions';
import { Group, Pending } from './parts';

type Cause = ResultOf<'lint_groups'>['groups'][number];
type Finding = Cause['findings'][number];
type Selection = ArgumentsOf<'fix_findings'>;

const CAUSES_SHOWN = 30;

function offerFixes(selection: Selection): void {
  attempt(async () => {
    const { ids, edits } = await call('preview_fixes', selection);
    const run = (): void => commit(`${plural(ids.length, 'finding')} fixed.`, () => call('fix_findings', { ids }));
    const message = 'This is one change, and it can be undone.';
    openDialog({ kind: 'edits', title: `Fix ${plural(ids.length, 'finding')}`, message, edits, action: 'Apply', run });
  });
}

async function refresh(path: string): Promise<void> {
  const { source, changed } = await call('refresh_source', { path });
  if (changed) await compileSources([source]);
  else toast({ message: 'The page has not changed.' });
}

/** What can be done about a finding that needs more than an edit. */
function remedyFor({ id, rule, page, target, fix }: Finding): [string, () => unknown] | undefined {
  if (fix) return [`${fix}…`, () => offerFixes({ ids: [id] })];
  const remedies: Partial<Record<Finding['rule'], [string, () => unknown]>> = {
    secret: ['Purge…', () => openDialog({ kind: 'purge', finding: id })],
    'personal-data': ['Purge…', () => openDialog({ kind: 'purge', finding: id })],
    'duplicate-page': [
      'Merge',
      () => commit('The pages are merged.', () => call('merge_pages', { from: page, into: target! })),
    ],
    'unread-source': ['Compile', () => compileSources([page])],
    'stale-source': ['Compile again', () => addSources([{ path: page }])],
    'old-snapshot': ['Fetch again', () => refresh(page)],
  };
  return remedies[rule];
}

function FindingRow(finding: Finding): JSX.Element {
  const { page, source, claim, message, rule } = finding;
  const remedy = remedyFor(finding);
  return (
    <li class="row spread">
      <div>
        <a href={`#${routeOf({ path: page, kind: page === source ? 'source' : 'page' }, { claim })}`}>
          {finding.title ?? page}
        </a>
        <p dir="auto">{message}</p>
      </div>
      {remedy && <button onClick={() => attempt(remedy[1])}>{remedy[0]}</button>}
      {(rule === 'dispute' || rule === 'adversarial') && <a href="#/review">Decide</a>}
    </li>
  );
}

export function LintView(): JSX.Element {
  const [parameters] = useSearchParams<{ page: string }>();
  const result = query('lint_groups', () => ({ page: parameters.page }));
  const rules = (): Cause[][] => [...groupBy(result()?.groups ?? [], ({ rule }) => rule).values()];
  const Buttons = (props: { of: Selection; fixes: number }): JSX.Element => (
    <div class="row">
      <button
        class="quiet"
        onClick={() =>
          commit('Lint no longer reports them.', () => call('ignore_findings', { ...props.of, page: parameters.page }))
        }
      >
        Ignore
      </button>
      <Show when={props.fixes > 1}>
        <button onClick={() => offerFixes({ ...props.of, page: parameters.page })}>Fix {props.fixes}…</button>
      </Show>
    </div>
  );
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
      <For each={rules()}>
        {(causes) => (
          <Group
            title={causes[0]!.title}
            count={sum(causes, ({ count }) => count)}
            action={<Buttons of={{ rule: causes[0]!.rule }} fixes={sum(causes, ({ fixes }) => fixes)} />}
          >
            <For each={causes.slice(0, CAUSES_SHOWN)}>
              {({ rule, cause, count, fixes, findings }) => (
                <details open={causes.length === 1 && count <= 5}>
                  <summary dir="auto">{cause ? `${cause} (${count})` : plural(count, 'finding')}</summary>
                  <ul class="list">
                    <For each={findings}>{FindingRow}</For>
                  </ul>
                  <Show when={count > findings.length}>
                    <p class="muted">And {count - findings.length} more.</p>
                  </Show>
                  <Show when={causes.length > 1}>
                    <Buttons of={{ rule, cause }} fixes={fixes} />
                  </Show>
                </details>
              )}
            </For>
            <Show when={causes.length > CAUSES_SHOWN}>
              <p class="muted">And {plural(causes.length - CAUSES_SHOWN, 'smaller cause')}.</p>
            </Show>
          </Group>
        )}
      </For>
      <p class="group">
        <button class="link" onClick={() => openDialog({ kind: 'purge' })}>
          Purge a secret that lint did not find…
        </button>
      </p>
    </>
  );
}
