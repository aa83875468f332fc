/** A small wiki with things wrong in it, a web to search, and a model that works the loop. */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Asked, StandInModel } from './stand-in-model';

export const DAM = 'wiki/kestrel-dam.md';
export const BRIDGE = 'wiki/tarn-bridge.md';
export const MILL = 'wiki/holm-mill.md';

export const SOURCES = {
  'Kestrel Dam':
    'Kestrel Dam is a concrete gravity dam on the Orm River. Kestrel Dam was completed in 1987. The spillway gates are corroded. Fine cracks in the gallery have not widened.',
  'Tarn Bridge':
    'Tarn Bridge is a stone arch over the Vell Gorge. Tarn Bridge is 120 metres long. Masons from Holm dressed its stones. Carts paid a toll until the war.',
  'Holm Mill':
    'Holm Mill is a water mill beside the old weir. The wheel is made of oak. The loft was used for barley. The millers were tenants of the abbey.',
};

/** Each disagrees with one of `SOURCES` on a figure. */
export const RIVALS = {
  'Board Report': '## Kestrel Dam\n\nKestrel Dam was completed in 1989.',
  'Road Atlas': '## Tarn Bridge\n\nTarn Bridge is 140 metres long.',
};

export const step = (tool: string, item = 0, text = '') => JSON.stringify({ tool, item, text });
export const isStep = ({ stage }: Asked) => stage === 'workflow_step';

/** Reads a source first. Then it keeps the second side of a dispute, and rewrites a warned claim in its quote's words. */
export function resolverReply({ user }: Asked) {
  if (!user.includes('You called')) return step('read_source', 1);
  const listing = user.split('What is left:').at(-1)!;
  const [, item, quote] = /^Warning.*\n\[(\d+)\].*\n.*\n +Quote: (.*)/m.exec(listing) ?? [];
  return item ? step('rewrite', Number(item), quote) : step('keep', 2, 'The later report is the better source.');
}

type Caller = (name: string, args?: unknown) => Promise<any>;

export async function addAll(call: Caller, sources: Record<string, string>) {
  for (const [title, text] of Object.entries(sources)) await call('add_source', { title, text });
}

const FILLER =
  'The archive of the county keeps the drawings. Visitors may read them on weekdays. Copies cost a small fee.';

/** A SearXNG stand-in whose results are its own pages. `requested` lists every request that it gets. */
export async function startWeb(pages: Record<string, string>) {
  const web = { url: '', pages, requested: [] as string[], close: () => server.close().closeAllConnections() };
  const server = createServer((request, response) => {
    web.requested.push(request.url!);
    const name = request.url!.slice(1);
    response.setHeader('access-control-allow-origin', '*');
    if (name.startsWith('search?')) {
      const results = Object.entries(pages).map(([title, content]) => ({ title, content, url: `${web.url}/${title}` }));
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ results }));
    } else if (pages[name])
      response.writeHead(200, { 'content-type': 'text/markdown' }).end(`${pages[name]}\n\n${FILLER}\n`);
    else response.writeHead(404).end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  web.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return web;
}

/** Has an adversarial review warn of three of the mill's claims, which withholds the page. */
export async function warnOfMill(call: Caller, model: StandInModel) {
  const warnings = [2, 3, 4].map((claim) => ({ claim, kind: 'overstated', concern: 'It says more than its quote.' }));
  model.behave = ({ stage }) => (stage === 'adversarial' ? JSON.stringify({ warnings }) : undefined);
  await call('adversarial_review', { page: MILL });
}

/** The dam and the bridge by a dispute, the mill by a review. The stand-in is the chosen model afterwards. */
export async function contradictThreePages(call: Caller, model: StandInModel) {
  await call('set_model', { provider: 'none' });
  const { 'Holm Mill': mill, ...others } = SOURCES;
  await addAll(call, { ...others, ...RIVALS });
  await call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
  await addAll(call, { 'Holm Mill': mill });
  await warnOfMill(call, model);
}
