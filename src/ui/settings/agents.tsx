import { For, type JSX, Show } from 'solid-js';
import { IbidError } from '../../engine/errors';
import { linkState, type LinkState, saveCode, savedCode } from '../agents/pairing';
import { parsePairingCode } from '../agents/protocol';
import { Form } from '../components/form';
import type { Fields } from '../state/drafts';
import { call } from '../state/engine';
import { query } from '../state/query';
import { attempt } from '../state/toasts';

const appAddress = location.origin + location.pathname;

const STATES: Record<LinkState, string> = {
  connected: 'Connected to the ibid command.',
  waiting: `Paired, and waiting for an ibid command to run. If one is running, let this copy connect with: ibid pair ${appAddress}`,
  refused: 'The ibid command refused this code. Unpair, and paste the one that it prints now.',
};

function PairingForm(): JSX.Element {
  const pair = ({ code = '' }: Fields): void => {
    if (!parsePairingCode(code))
      throw new IbidError('invalid_arguments', 'That is not a pairing code. One starts with a port number and a dash.');
    saveCode(code.trim());
  };
  return (
    <Form action="Pair" submit={pair}>
      <label>
        Pairing code
        <input name="code" type="password" autocomplete="off" required />
        <small>
          Run <code>ibid pair {appAddress}</code> in a terminal, and paste what it prints.
        </small>
      </label>
    </Form>
  );
}

export function AgentSettings(): JSX.Element {
  const standing = query('list_standing_approvals', () => ({}), ['approvals']);
  const revoke = (operation: string): void =>
    attempt(() => call('set_standing_approval', { operation, allowed: false }));
  return (
    <section class="settings" id="agents">
      <h2>Agents</h2>
      <p class="muted">
        A paired coding agent or script can read the wiki that this tab has open. Its writes and web requests wait for
        your approval here, and it can neither read a key nor set a model.
        {document.modelContext && " This browser's own agent has the same tools, through WebMCP."}
      </p>
      <Show when={savedCode()} fallback={<PairingForm />}>
        <div class="row spread">
          <p class="note" classList={{ bad: linkState() === 'refused' }} role="status">
            {STATES[linkState()]}
          </p>
          <button onClick={() => saveCode(null)}>Unpair</button>
        </div>
      </Show>
      <details>
        <summary>Add Ibid to an MCP client</summary>
        <pre class="verbatim">
          {JSON.stringify({ mcpServers: { ibid: { command: 'ibid', args: ['mcp'] } } }, null, 2)}
        </pre>
      </details>
      <Show when={standing()?.operations.length}>
        <div>
          <strong>Always allowed in this wiki</strong>
          <ul class="list">
            <For each={standing()?.operations}>
              {(operation) => (
                <li class="row spread">
                  <code>{operation}</code>
                  <button onClick={() => revoke(operation)}>Ask again</button>
                </li>
              )}
            </For>
          </ul>
        </div>
      </Show>
    </section>
  );
}
