import { createMemo, type JSX, lazy, Show } from 'solid-js';
import { query } from '../state/query';

const ApprovalForm = lazy(() => import('./approval-form'));

/** Shows the oldest waiting request. One that arrives behind it leaves it, and the user's place in it, alone. */
export function ApprovalDialog(): JSX.Element {
  const waiting = query('list_approvals', () => ({}), ['approvals']);
  const oldest = createMemo(() => waiting()?.approvals[0], undefined, { equals: (a, b) => a?.id === b?.id });
  return (
    <Show when={oldest()} keyed>
      {(approval) => <ApprovalForm approval={approval} />}
    </Show>
  );
}
