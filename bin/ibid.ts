#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { version } from '../package.json';
import { failureOf, IbidError } from '../src/engine/errors';
import { pairingCode } from '../src/ui/agents/protocol';
import { Bridge } from './bridge';
import { appAddress, newConfig, pairingAt, portOf, readConfig, writeConfig } from './config';
import { APP_DIRECTORY } from './hub';

const USAGE = `Usage:
  ibid [--no-open]               Serve the app on this computer, and open it
  ibid pair [address] [--reset]  Print the code to paste under Settings, Agents. With the address
                                 of another copy of the app, let that copy connect too
  ibid mcp                       Serve MCP on standard input and output
  ibid call <operation> [json]   Call an operation and print its result; "-" reads the JSON from
                                 standard input, and list_operations lists them all
  ibid events                    Print a line of JSON for each change and job

Options:
  --port <number>                By default IBID_PORT, or 4243
  --help, --version

The wiki stays in the browser: mcp, call and events need its tab to be open.`;

const OPTIONS = {
  port: { type: 'string' },
  'no-open': { type: 'boolean' },
  reset: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const misuse = (message: string): IbidError => new IbidError('invalid_arguments', message);

/** For a mistake that a library reports in its own terms. */
function orMisuse<T>(read: () => T, what: string): T {
  try {
    return read();
  } catch (error) {
    throw misuse(`${what}: ${failureOf(error).message}`);
  }
}

function report(error: unknown): void {
  const { code, message } = failureOf(error);
  console.error(`ibid: ${code}: ${message}`);
}

function fail(error: unknown): void {
  report(error);
  process.exitCode = failureOf(error).code === 'invalid_arguments' ? 2 : 1;
}

async function serve(bridge: Bridge, port: number, shouldOpen: boolean): Promise<void> {
  if (!existsSync(join(APP_DIRECTORY, 'index.html')))
    throw new IbidError('not_built', 'The app is not built. Run “npm run build”.');
  await bridge.connect();
  console.log(`Ibid is at ${appAddress(port)} (press Ctrl+C to stop)`);
  if (shouldOpen)
    await (await import('open')).default(appAddress(port)).catch(() => console.log('Open that address in a browser.'));
}

function pair(port: number, address: string | undefined, reset: boolean): void {
  if (address !== undefined && !(/^https?:\/\//.test(address) && URL.canParse(address)))
    throw misuse(`“${address}” is not a web address.`);
  const { token, apps } = reset ? newConfig() : readConfig();
  const isOwn = address === undefined || new URL(address).origin === new URL(appAddress(port)).origin;
  writeConfig({ token, apps: isOwn ? apps : [address, ...apps.filter((app) => app !== address)] });
  console.error(
    'Paste this code in Ibid, under Settings, Agents. It lets programs read your wiki, so keep it private.',
  );
  console.log(pairingCode(pairingAt(port)));
}

async function callOnce(bridge: Bridge, name: string | undefined, json: string = '{}'): Promise<void> {
  if (!name) throw misuse('Name an operation, as in: ibid call search \'{"query": "dams"}\'');
  const given = json === '-' ? await text(process.stdin) : json;
  const args = orMisuse((): unknown => JSON.parse(given), 'The arguments are not JSON');
  try {
    console.log(JSON.stringify((await bridge.call(name, args)) ?? null));
  } finally {
    await bridge.close();
  }
}

async function main(): Promise<void> {
  const { values, positionals } = orMisuse(
    () => parseArgs({ options: OPTIONS, allowPositionals: true }),
    'See ibid --help',
  );
  if (values.help || values.version) return console.log(values.help ? USAGE : version);
  const [command, first, second] = positionals;
  const port = portOf(values.port);
  const bridge = new Bridge(port);
  bridge.onLost = fail;
  switch (command) {
    case undefined:
      return serve(bridge, port, !values['no-open']);
    case 'pair':
      return pair(port, first, values.reset ?? false);
    case 'call':
      return callOnce(bridge, first, second);
    case 'events':
      bridge.onEvent = (event) => console.log(JSON.stringify(event));
      process.stdout.on('error', () => void bridge.close());
      await bridge.connect();
      return;
    case 'mcp':
      (await import('./mcp')).serveMcp(bridge, version);
      await bridge.connect().catch(report);
      return;
    default:
      throw misuse(`There is no command “${command}”.\n\n${USAGE}`);
  }
}

await main().catch(fail);
