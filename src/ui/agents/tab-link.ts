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
  const answer = async (message: Message): Promise<void> => {
    if (message.type !== 'call') return;
    send({
      type: 'result',
      id: message.id,
      outcome: await outcomeOf(() => callAs('agent', message.name, message.args)),
    });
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
    if (ending.aborted) return;
    setLinkState(event.code === CLOSED.wrongToken ? 'refused' : 'waiting');
    setTimeout(() => linkTab(code, ending), RETRY_MS);
  });
}
