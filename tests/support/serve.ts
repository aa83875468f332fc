import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

/** Serves the built app as a plain static host would: under a sub-path, with no special headers. */
export async function serveApp(directory = 'dist') {
  const files = sirv(directory, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url!.startsWith('/some/path/')) return void response.writeHead(404).end();
    request.url = request.url!.slice('/some/path'.length);
    files(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/some/path/`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
