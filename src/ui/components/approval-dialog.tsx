import { For, type JSX, Show } from 'solid-js';
import { call, noticeCount } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';
import { Dialog } from './dialog';

const approvalChanges = noticeCount('approvals');

export function ApprovalDialog(): JSX.Element {
  const waiting = query('list_approvals', () => ({}), approvalChanges);
  return (
    <Show when={waiting()?.approvals[0]} keyed>
      {({ id, title, detail, alternatives }) => {
        const answer = (choice: string): void => attempt(() => call('answer_approval', { id, answer: choice }));
        return (
          <Dialog
            title={title}
            onCancel={() => answer('decline')}
            onSubmit={({ choice }) => answer(choice ?? 'decline')}
          >
            <pre class="verbatim">{detail}</pre>
            <div class="row actions">
              <button name="choice" value="decline" class="quiet">
                Decline
              </button>
              <For each={alternatives}>
                {(choice) => (
                  <button name="choice" value={choice}>
                    {choice}
                  </button>
                )}
              </For>
              <button name="choice" value="approve" class="primary">
                Approve
              </button>
            </div>
          </Dialog>
        );
      }}
    </Show>
  );
}
