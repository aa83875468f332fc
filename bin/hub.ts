/** The one process that holds the port. It serves the app, and passes calls from `ibid` commands to the tab. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { type WebSocket, WebSocketServer } from 'ws';
import { type Failure, failureOf } from '../src/engine/errors';
import { CLOSED, type Message, parseMessage, proofOf } from '../src/ui/agents/protocol';
import { appAddress, pairingAt, readConfig } from './config';

export const APP_DIRECTORY = fileURLToPath(new URL('../../dist', import.meta.url));

/** A browser slows down its attempts to connect, to one in about five seconds. */
const TAB_WAIT_MS = Number(process.env.IBID_TAB_WAIT_MS ?? 8000);
const HANDSHAKE_MS = 10_000;

interface Pending {
  client: WebSocket;
  call: Extract<Message, { type: 'call' }>;
  /** Absent while it waits for one. */
  tab?: WebSocket;
}

const send = (socket: WebSocket, message: Message): void => socket.send(JSON.stringify(message));

export class Hub {
  private readonly tabs: WebSocket[] = [];
  private readonly clients = new Set<WebSocket>();
  private readonly pending = new Map<string, Pending>();
  private readonly sockets: WebSocketServer;
  private onIdle?: () => void;
  private isClosed = false;

  /** Undefined if another process has the port. */
  static async start(port: number): Promise<Hub | undefined> {
    const server = createServer(
      sirv(APP_DIRECTORY, {
        dev: true,
        etag: true,
        setHeaders: (response) => response.setHeader('X-Frame-Options', 'DENY'),
      }),
    );
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
      throw error;
    }
    return new Hub(server, port);
  }

  private constructor(
    private readonly server: Server,
    private readonly port: number,
  ) {
    this.sockets = new WebSocketServer({
      server,
      path: '/bridge',
      verifyClient: ({ req }, done) => done(this.admits(req.headers.origin), 403),
    });
    // Only a browser sends an origin, and a page cannot leave it out.
    this.sockets.on('connection', (socket, { headers }) => this.challenge(socket, headers.origin !== undefined));
  }

  /** Lets other commands' calls finish, and leaves the port to whichever of them is still running. */
  async close(): Promise<void> {
    await new Promise<void>((resolve) => {
      this.onIdle = () => {
        this.isClosed = true;
        resolve();
      };
      if (this.pending.size === 0) this.onIdle();
    });
    this.server.close();
    this.server.closeAllConnections();
    for (const socket of this.sockets.clients) socket.close(CLOSED.handover);
  }

  private admits(origin: string | undefined): boolean {
    try {
      const apps = [appAddress(this.port), `http://localhost:${this.port}`, ...readConfig().apps];
      return origin === undefined || apps.some((app) => new URL(app).origin === origin);
    } catch (error) {
      console.error(failureOf(error).message);
      return false;
    }
  }

  private challenge(socket: WebSocket, isTab: boolean): void {
    const nonce = randomUUID();
    const pairing = pairingAt(this.port);
    const timer = setTimeout(() => socket.terminate(), HANDSHAKE_MS).unref();
    const verify = async (hello: Message | undefined): Promise<void> => {
      if (
        hello?.type !== 'hello' ||
        hello.proof !== (await proofOf(pairing, 'peer', nonce)) ||
        typeof hello.nonce !== 'string'
      ) {
        return socket.close(CLOSED.wrongToken);
      }
      const proof = await proofOf(pairing, 'hub', hello.nonce);
      if (socket.readyState !== socket.OPEN) return;
      clearTimeout(timer);
      send(socket, { type: 'welcome', proof });
      if (isTab) this.addTab(socket);
      else this.addClient(socket);
    };
    socket.on('error', () => socket.terminate());
    socket.once('message', (data: Buffer) => void verify(parseMessage(data.toString())));
    send(socket, { type: 'challenge', nonce });
  }

  private addTab(tab: WebSocket): void {
    this.tabs.push(tab);
    this.broadcast({ type: 'event', event: { type: 'opened' } });
    for (const id of this.pending.keys()) this.forward(id);
    tab.on('message', (data: Buffer) => {
      const message = parseMessage(data.toString());
      if (message?.type === 'event') this.broadcast(message);
      else if (message?.type === 'result') this.settle(message.id, message.outcome);
    });
    tab.on('close', () => {
      this.tabs.splice(this.tabs.indexOf(tab), 1);
      this.broadcast({ type: 'event', event: { type: 'closed' } });
      const failure = { code: 'closed', message: 'The wiki was closed before it answered.' };
      for (const [id, call] of this.pending) if (call.tab === tab) this.settle(id, { failure });
    });
  }

  private addClient(client: WebSocket): void {
    this.clients.add(client);
    if (this.tabs.length > 0) send(client, { type: 'event', event: { type: 'opened' } });
    client.on('message', (data: Buffer) => {
      const call = parseMessage(data.toString());
      if (call?.type === 'cancel') return this.withdraw(client, call.id);
      if (call?.type !== 'call') return client.close(CLOSED.badMessage);
      if (this.isClosed) return;
      const id = randomUUID();
      this.pending.set(id, { client, call });
      this.forward(id);
      setTimeout(() => this.pending.get(id)?.tab ?? this.settle(id, { failure: this.noTab() }), TAB_WAIT_MS).unref();
    });
    client.on('close', () => {
      this.clients.delete(client);
      this.withdraw(client);
    });
  }

  /** Gives up a client's calls, or with `only` that one. */
  private withdraw(client: WebSocket, only?: string): void {
    for (const [id, waiting] of this.pending) {
      if (waiting.client !== client || (only !== undefined && waiting.call.id !== only)) continue;
      if (waiting.tab) send(waiting.tab, { type: 'cancel', id });
      this.settle(id, { failure: { code: 'cancelled', message: 'Cancelled.' } });
    }
  }

  private forward(id: string): void {
    const waiting = this.pending.get(id)!;
    const tab = this.tabs.at(-1);
    if (waiting.tab || !tab) return;
    waiting.tab = tab;
    send(tab, { ...waiting.call, id });
  }

  private settle(id: string, outcome: Extract<Message, { type: 'result' }>['outcome']): void {
    const waiting = this.pending.get(id);
    if (!waiting) return;
    send(waiting.client, { type: 'result', id: waiting.call.id, outcome });
    this.pending.delete(id);
    if (this.pending.size === 0) this.onIdle?.();
  }

  private broadcast(message: Message): void {
    for (const client of this.clients) send(client, message);
  }

  private noTab(): Failure {
    const address = readConfig().apps[0] ?? appAddress(this.port);
    return {
      code: 'no_tab',
      message:
        `No Ibid tab is connected. Open ${address} in a browser (“ibid” serves and opens the app), and open a wiki there. ` +
        'The first time, run “ibid pair” and paste its code under Settings, Agents.',
    };
  }
}
