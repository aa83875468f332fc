import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** The built `ibid` command, with a free port and a pairing token of its own. */
export async function ibidCommand(script = 'bin/dist/ibid.js') {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const home = mkdtempSync(join(tmpdir(), 'ibid-'));
  const env = { ...process.env, IBID_HOME: home, IBID_PORT: String(port), IBID_TAB_WAIT_MS: '60000' } as Record<
    string,
    string
  >;
  const started: ReturnType<typeof spawn>[] = [];
  return {
    port,
    home,
    env,
    script,
    run: (args: string[], more = {}) =>
      new Promise<{ code: number; out: string; err: string }>((resolve) =>
        execFile(process.execPath, [script, ...args], { env: { ...env, ...more } }, (error, out, err) =>
          resolve({ code: Number(error?.code ?? 0), out: out.trim(), err }),
        ),
      ),
    /** Starts a command that keeps running, and waits for its first line. */
    async start(args: string[], more = {}) {
      const child = spawn(process.execPath, [script, ...args], {
        env: { ...env, ...more },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      started.push(child);
      const lines: string[] = [];
      await once(
        createInterface(child.stdout).on('line', (line) => lines.push(line)),
        'line',
      );
      return { lines, stop: () => child.kill() && once(child, 'exit') };
    },
    close() {
      for (const child of started) child.kill();
      rmSync(home, { recursive: true, force: true });
    },
  };
}

export type IbidCommand = Awaited<ReturnType<typeof ibidCommand>>;
