import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Approval } from '../../engine/jobs/approvals';
import { Dialog } from '../components/dialog';
import { DiffView } from '../components/diff-view';
import { call } from '../state/engine';
import { costText } from '../state/format';
import { attempt } from '../state/toasts';
import './workflows.css';

export default function ApprovalForm(props: { approval: Approval }): JSX.Element {
  const { id, title, detail, operation, items = [], cost, edits = [], declineAs, alternatives, run } = props.approval;
  const [isAnswered, setAnswered] = createSignal(false);
  const answer = (choice: string): void => {
    setAnswered(true);
    attempt(() =>
      run && choice === 'stop' ? call('cancel_run', { id: run }) : call('answer_approval', { id, answer: choice }),
    );
  };
  const buttons = (
    <>
      <Show when={run}>
        <button name="choice" value="stop" class="quiet">
          Cancel the workflow
        </button>
      </Show>
      <button name="choice" value="decline" class="quiet">
        {declineAs ?? 'Decline'}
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
    </>
  );
  return (
    <Show when={!isAnswered()}>
      <Dialog
        title={title}
        cancel={false}
        buttons={buttons}
        staysOpen
        submit={({ choice = 'decline' }) => answer(choice)}
        close={() => answer('decline')}
      >
        {/* Focus starts here, so that a key meant for the page behind answers nothing. */}
        <div class="approval" classList={{ 'with-diff': edits.length > 0 }} tabindex="0" autofocus>
          {operation ? <pre class="verbatim">{detail}</pre> : detail && <p dir="auto">{detail}</p>}
          <Show when={items.length > 0}>
            <ul>
              <For each={items}>{(item) => <li dir="auto">{item}</li>}</For>
            </ul>
          </Show>
          {cost && (
            <p class="note">
              {cost.tokens > 0 ? `Estimate: about ${costText(cost.tokens, cost.dollars)}.` : 'It calls no model.'}
              {cost.tokens > 0 && cost.dollars === 0 && ' This model costs nothing.'}
            </p>
          )}
          {edits.length > 0 && <DiffView edits={edits} />}
        </div>
      </Dialog>
    </Show>
  );
}
