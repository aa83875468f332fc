import { For, Index, type JSX, onCleanup, Show } from 'solid-js';
import { plural } from '../../engine/text/words';
import { go } from '../state/routes';
import { attempt } from '../state/toasts';
import { trouble } from '../state/trouble';
import { pasteText } from './add-dialogs';
import { addSources, batches, dismissReport, type Incoming, type Outcome, reports } from './adding';

const SHOWN_MS = 7000;
const NEEDS_ANOTHER_WAY = /^(unreachable|login_wall|empty_shell)$/;

function summaryOf(outcomes: Outcome[]): string {
  const known = outcomes.filter(({ source }) => source?.state === 'compiled');
  const failed = outcomes.filter(({ failure }) => failure).length;
  if (outcomes.length === 1 && known[0]) return `“${known[0].source!.facts.title}” is in the wiki already.`;
  const added = outcomes.length - known.length - failed;
  return [
    added && `${plural(added, 'source')} added`,
    known.length && `${known.length} in the wiki already`,
    failed && `${failed} not added`,
  ]
    .filter(Boolean)
    .join(', ');
}

function Report(props: { report: ReturnType<typeof reports>[number] }): JSX.Element {
  const { report } = props;
  const { outcomes, options } = report;
  const failures = outcomes.flatMap(({ failure }) => failure ?? []);
  const omissions = outcomes.flatMap(
    ({ source }) => source?.facts.omissions?.map((omission) => `${source.facts.title}: ${omission}`) ?? [],
  );
  const scans = outcomes.filter(({ source, failure }) => failure?.code === 'no_text' || source?.facts.hasScans);
  if (failures.length + omissions.length === 0) {
    const timer = setTimeout(() => dismissReport(report), SHOWN_MS);
    onCleanup(() => clearTimeout(timer));
  }
  const unreachable = outcomes.filter(({ item, failure }) => item.url && failure);
  const addAgain = (again: Outcome[], changes?: Incoming): void => {
    dismissReport(report);
    attempt(() =>
      addSources(
        again.map(({ item }) => Object.assign(item, changes)),
        options,
      ),
    );
  };
  return (
    <section class="job report" aria-label="Report">
      <strong>{summaryOf(outcomes)}</strong>
      <Show when={failures.length + omissions.length > 0}>
        <div class="problems" tabindex="0">
          <For each={failures}>
            {({ message }) => (
              <p class="failure" role="alert">
                {message}
              </p>
            )}
          </For>
          <For each={omissions}>{(omission) => <p class="muted">{omission}</p>}</For>
        </div>
        <div class="row">
          <Show when={scans.length > 0}>
            <button onClick={() => addAgain(scans, { ocr: 'device' })}>Read with OCR</button>
          </Show>
          <Show when={unreachable.length > 0}>
            <button onClick={() => addAgain(unreachable)}>Try again</button>
          </Show>
          <Show when={failures.some(({ code }) => NEEDS_ANOTHER_WAY.test(code))}>
            <button onClick={() => go('/web')}>Bookmarklet</button>
            <button onClick={pasteText}>Paste</button>
          </Show>
          <button class="quiet" onClick={() => dismissReport(report)}>
            Dismiss
          </button>
        </div>
      </Show>
    </section>
  );
}

/** The progress of each batch that is being read, and the report of each that has ended. */
export function AddingCards(): JSX.Element {
  return (
    <>
      <Index each={Object.values(batches())}>
        {(batch) => (
          <section class="job" aria-label="Adding">
            <strong>{batch().name}</strong>
            <Show when={batch().total > 1} fallback={<progress aria-label="Extracting text" />}>
              <progress aria-label="Extracting text" value={batch().done} max={batch().total} />
            </Show>
            <div class="row spread">
              <small>
                {trouble() ? 'Waiting' : 'Extracting text'}
                {batch().total > 1 && ` · ${batch().done + 1} of ${batch().total}`}
              </small>
              <button class="quiet" onClick={() => batch().cancel()}>
                Cancel
              </button>
            </div>
          </section>
        )}
      </Index>
      <For each={reports()}>{(report) => <Report report={report} />}</For>
    </>
  );
}
