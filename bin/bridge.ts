/** A command's way to the tab. The first command to start holds the port, and when it ends another takes over. */
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { type Failure, hasCode, IbidError, type Outcome, unwrap } from '../src/engine/errors';
import { bridgeAddress, type BridgeEvent, CLOSED, joinBridge, type Message } from '../src/ui/agents/protocol';
import { pairingAt } from './config';
import { Hub } from './hub';

const ATTEMPTS = 5;
const RETRY_MS = 100;
const HANDSHAKE_MS = 5000;

export class Bridge {
  onEvent?: (event: BridgeEvent) => void;
  /** Hears why the connection was lost and could not be made again. */
  onLost?: (error: unknown) => void;
  private readonly waiting = new Map<string, (outcome: Outcome<unknown>) => void>();
  private connection?: Promise<WebSocket>;
  private hub?: Hub;
  private isClosed = false;

  constructor(private readonly port: number) {}

  connect(): Promise<WebSocket> {
    this.connection ??= this.holdOrJoin().catch((error: unknown) => {
      this.connection = undefined;
      throw error;
    });
    return this.connection;
  }

  /** `signal` withdraws the call's request for approval. Work that has begun goes on. */
  async call(name: string, args: unknown, signal?: AbortSignal): Promise<unknown> {
    const socket = await this.connect();
    signal?.throwIfAborted();
    const id = randomUUID();
    const send = (message: Message): void => socket.send(JSON.stringify(message));
    const cancel = (): void => send({ type: 'cancel', id });
    signal?.addEventListener('abort', cancel);
    const outcome = await new Promise<Outcome<unknown>>((resolve) => {
      this.waiting.set(id, resolve);
      send({ type: 'call', id, name, args });
    });
    signal?.removeEventListener('abort', cancel);
    this.waiting.delete(id);
    return 'failure' in outcome && outcome.failure.code === 'handover'
      ? this.call(name, args, signal)
      : unwrap(outcome);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    (await this.connection?.catch(() => undefined))?.close();
    await this.hub?.close();
  }

  private async holdOrJoin(): Promise<WebSocket> {
    for (let attempt = 1; ; attempt++) {
      this.hub ??= await Hub.start(this.port);
      try {
        return await this.join();
      } catch (error) {
        // The holder may have been on its way out.
        if (attempt === ATTEMPTS || !hasCode(error, 'port_taken')) throw error;
        await delay(RETRY_MS);
      }
    }
  }

  private join(): Promise<WebSocket> {
    const pairing = pairingAt(this.port);
    const socket = new WebSocket(bridgeAddress(pairing));
    const timer = setTimeout(() => socket.terminate(), HANDSHAKE_MS);
    return new Promise((resolve, reject) => {
      const receive = joinBridge(pairing, {
        send: (data) => socket.send(data),
        close: (code) => socket.close(code),
        onWelcome: () => {
          clearTimeout(timer);
          if (socket.readyState === socket.CLOSED) return;
          socket.on('close', (code) => setImmediate(() => this.reconnect(code)));
          resolve(socket);
        },
        onMessage: (message) => {
          if (message.type === 'event') this.onEvent?.(message.event);
          else if (message.type === 'result') this.waiting.get(message.id)?.(message.outcome);
        },
      });
      socket.on('message', (data: Buffer) => receive(data.toString()));
      socket.on('error', () => socket.terminate());
      socket.on('close', (code) => {
        clearTimeout(timer);
        reject(
          code === CLOSED.wrongToken
            ? new IbidError('wrong_token', `The bridge on port ${this.port} has another pairing token.`)
            : new IbidError('port_taken', `Another program has port ${this.port}. Stop it, or choose one with --port.`),
        );
      });
    });
  }

  private reconnect(code: number): void {
    this.connection = undefined;
    const failure: Failure =
      code === CLOSED.handover
        ? { code: 'handover', message: 'The call was not delivered.' }
        : { code: 'closed', message: 'The bridge stopped before the wiki answered. A write may still have been made.' };
    for (const settle of this.waiting.values()) settle({ failure });
    if (!this.isClosed) this.connect().catch((error: unknown) => this.onLost?.(error));
  }
}
