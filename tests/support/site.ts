import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

type Answer = string | { body?: string | Uint8Array; status?: number; headers?: Record<string, string>; drop?: true };

export const article = (title: string, body: string) =>
  `<!doctype html><html><head><title>${title}</title></head><body><nav><a href="/">Home</a></nav><article><h1>${title}</h1>${body}</article></body></html>`;

/** A web site on this machine. `pages` may be changed while it runs; "*" answers any other path. */
export async function startSite(pages: Record<string, Answer>, { cors = true } = {}) {
  const requests: { url: string; headers: Record<string, unknown>; body: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url!, headers: request.headers, body: await text(request) });
    const page = pages[request.url!.split('?')[0]] ?? pages['*'] ?? { status: 404 };
    const { body = '', status = 200, headers = {}, drop } = typeof page === 'string' ? ({ body: page } as any) : page;
    if (drop) return void response.destroy();
    response
      .writeHead(status, {
        'content-type': 'text/html',
        ...(cors && { 'access-control-allow-origin': '*' }),
        ...headers,
      })
      .end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    pages,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
