/** The tab's end of the bridge. Whatever comes over it acts as an agent. */
import { outcomeOf } from '../../engine/errors';
import { callAs } from '../state/engine';
import { watchEvents } from './events';
import { setLinkState } from './pairing';
import { bridgeAddress, CLOSED, joinBridge, type Message, parsePairingCode } from './protocol';

const RETRY_MS = 1000;

/** Stays connected, or keeps trying, until `ending` aborts. */
export function linkTab(code: string, ending: AbortSignal): void {
  const pairing = parsePairingCode(code);
  if (!pairing || ending.aborted) return;
  const socket = new WebSocket(bridgeAddress(pairing));
  const connection = new AbortController();
  const send = (message: Message): void => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
  /** The calls under way, by id. One whose client has given up, or has gone, needs no approval any more. */
  const calls = new Map<string, AbortController>();
  const answer = async (message: Message): Promise<void> => {
    if (message.type === 'cancel') calls.get(message.id)?.abort();
    if (message.type !== 'call') return;
    const { id, name, args } = message;
    const waiting = new AbortController();
    calls.set(id, waiting);
    const outcome = await outcomeOf(() => callAs('agent', name, args, waiting.signal));
    calls.delete(id);
    send({ type: 'result', id, outcome });
  };
  const receive = joinBridge(pairing, {
    send: (data) => socket.send(data),
    close: (reason) => socket.close(reason),
    onWelcome() {
      setLinkState('connected');
      watchEvents((event) => send({ type: 'event', event }), connection.signal);
    },
    onMessage: (message) => void answer(message),
  });
  ending.addEventListener('abort', () => socket.close(), { signal: connection.signal });
  socket.addEventListener('message', ({ data }) => receive(String(data)));
  socket.addEventListener('close', (event) => {
    connection.abort();
    for (const waiting of calls.values()) waiting.abort();
    if (ending.aborted) return;
    setLinkState(event.code === CLOSED.wrongToken ? 'refused' : 'waiting');
    setTimeout(() => linkTab(code, ending), RETRY_MS);
  });
}
