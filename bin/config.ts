/** The pairing token and the app addresses that may use it, in a file that only this user can read. */
import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { IbidError } from '../src/engine/errors';
import type { Pairing } from '../src/ui/agents/protocol';

export interface Config {
  token: string;
  /** The addresses of other copies of the app that the user has paired, the latest first. */
  apps: string[];
}

/** A browser keeps a site's wikis and settings by its port too, so this never moves by itself. */
const DEFAULT_PORT = 4243;

const directory = process.env.IBID_HOME ?? join(process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'ibid');
const path = join(directory, 'bridge.json');

export const newConfig = (): Config => ({ token: randomBytes(24).toString('hex'), apps: [] });

/** The file appears whole, and `place` decides whether it may take another's place. */
function store(config: Config, place: (from: string, to: string) => void): void {
  const draft = join(directory, `${randomUUID()}.tmp`);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${JSON.stringify(config, null, 2)}\n`, { mode: 0o600 });
  try {
    place(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

export function writeConfig(config: Config): void {
  store(config, renameSync);
}

export function readConfig(): Config {
  if (!existsSync(path)) store(newConfig(), linkSync);
  const damaged = new IbidError('bad_config', `${path} is damaged. Run “ibid pair --reset”, and pair again.`);
  try {
    const { token, apps } = JSON.parse(readFileSync(path, 'utf8')) as Config;
    if (/^[0-9a-f]{32,128}$/.test(token) && apps.every((app) => URL.canParse(app))) return { token, apps };
  } catch {
    throw damaged;
  }
  throw damaged;
}

export function portOf(given: string | undefined = process.env.IBID_PORT): number {
  const port = Number(given ?? DEFAULT_PORT);
  if (Number.isInteger(port) && port > 0 && port < 2 ** 16) return port;
  throw new IbidError('invalid_arguments', `“${given}” is not a port.`);
}

export const pairingAt = (port: number): Pairing => ({ port, token: readConfig().token });
export const appAddress = (port: number): string => `http://127.0.0.1:${port}/`;
