/** The parts that are always loaded. Each loads the rest on first use. */
import { type JSX, lazy, Show } from 'solid-js';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt, toast } from '../state/toasts';
import { plural } from '../../engine/text/words';
import { dialog, historyRouteOf, lintRouteOf, openDialog } from './actions';

const Dialogs = lazy(() => import('./dialogs'));

export function ReviewDialogs(): JSX.Element {
  return (
    <Show when={dialog()} keyed>
      {(open) => <Dialogs open={open} />}
    </Show>
  );
}

export function ReviewBadge(): JSX.Element {
  const waiting = query('review_count', () => ({}));
  return <Show when={waiting()?.count}>{(count) => <span class="badge warn">{count()}</span>}</Show>;
}

export function reviewAdversarially(page?: string): void {
  attempt(async () => {
    const { reviewed, warnings, withheld, failed } = await call('adversarial_review', { page });
    const outcome = `${plural(reviewed, 'page')} reviewed: ${plural(warnings, 'warning')}, ${withheld.length} withheld.`;
    const failure = failed[0] ? ` ${plural(failed.length, 'page')} could not be reviewed. ${failed[0].failure}` : '';
    toast({ message: outcome + failure, isError: !!failure });
  });
}

export function PageActions(props: { path: string }): JSX.Element {
  return (
    <>
      <button onClick={() => openDialog({ kind: 'page', path: props.path })}>Status and details…</button>
      <a href={`#${historyRouteOf(props.path)}`}>Versions</a>
      <a href={`#${lintRouteOf(props.path)}`}>Lint this page</a>
      <button onClick={() => reviewAdversarially(props.path)}>Review with a model</button>
    </>
  );
}
