/**
 * What passes between the `ibid` command and the tab. Each end proves that it has the pairing token without sending
 * it, so a program that merely holds the port learns nothing and is obeyed in nothing.
 */
import type { Outcome } from '../../engine/errors';

export type BridgeEvent = { type: string } & Record<string, unknown>;

export type Message =
  | { type: 'challenge'; nonce: string }
  | { type: 'hello'; nonce: string; proof: string }
  | { type: 'welcome'; proof: string }
  | { type: 'call'; id: string; name: string; args: unknown }
  | { type: 'cancel'; id: string }
  | { type: 'result'; id: string; outcome: Outcome<unknown> }
  | { type: 'event'; event: BridgeEvent };

export interface Pairing {
  port: number;
  token: string;
}

/** WebSocket close codes. After `handover`, no call that is still unanswered has reached the tab. */
export const CLOSED = { handover: 4000, wrongToken: 4401, badMessage: 4400 } as const;

export const pairingCode = ({ port, token }: Pairing): string => `${port}-${token}`;
export const bridgeAddress = ({ port }: Pairing): string => `ws://127.0.0.1:${port}/bridge`;

export function parsePairingCode(code: string): Pairing | undefined {
  const [, port, token] = /^(\d{1,5})-([0-9a-f]{32,128})$/.exec(code.trim()) ?? [];
  return token && Number(port) < 2 ** 16 ? { port: Number(port), token } : undefined;
}

export function parseMessage(data: string): Message | undefined {
  try {
    return (JSON.parse(data) as Message | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** It names the side and the port, so that it cannot be sent back or passed on. */
export async function proofOf({ port, token }: Pairing, side: 'hub' | 'peer', nonce: string): Promise<string> {
  const utf8 = new TextEncoder();
  const key = await crypto.subtle.importKey('raw', utf8.encode(token), { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  const signature = await crypto.subtle.sign('HMAC', key, utf8.encode(`${side} ${port} ${nonce}`));
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}

export interface Peer {
  send(data: string): void;
  close(code: number): void;
  onWelcome(): void;
  onMessage(message: Message): void;
}

/** The joining side of the handshake. Returns the handler of incoming data, which passes on only a proven hub's. */
export function joinBridge(pairing: Pairing, peer: Peer): (data: string) => void {
  const nonce = crypto.randomUUID();
  let isProven = false;
  let turn = Promise.resolve();
  const receive = async (message: Message | undefined): Promise<void> => {
    if (message && isProven) peer.onMessage(message);
    else if (message?.type === 'challenge') {
      const proof = await proofOf(pairing, 'peer', message.nonce);
      peer.send(JSON.stringify({ type: 'hello', nonce, proof } satisfies Message));
    } else if (message?.type === 'welcome' && message.proof === (await proofOf(pairing, 'hub', nonce))) {
      isProven = true;
      peer.onWelcome();
    } else peer.close(CLOSED.wrongToken);
  };
  return (data) => void (turn = turn.then(() => receive(parseMessage(data))));
}
