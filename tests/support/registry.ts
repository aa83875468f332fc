/** A stand-in for the package registries, on loopback. Its packages are made up. */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { strToU8, zipSync } from 'fflate';
import { createTarGzip } from 'nanotar';

export const LONG_README = `# Wide\n\n${'Each option of the wide client has a default value.\n\n'.repeat(1500)}The last line.\n`;

const GO_FILES = {
  'retry/doc.go': `// Copyright 2026 Nobody.

// Package retry calls a function until it succeeds. It waits between calls.
//
// # Usage
//
// Call [Do] with a <policy>:
//
//	retry.Do(fn)
package retry
`,
  'retry/retry.go': `package retry

// Limits on the number of attempts.
const (
	MaxAttempts = 5
	// hiddenLimit is private.
	hiddenLimit = 9
)

var secret = 1 // not a doc comment
// Policy says how long to wait.
type Policy[T any] struct {
	// Delay is the first pause.
	Delay int
	// jitter is private.
	jitter bool
	io.Closer
}

// Next gives the next pause.
//
//go:noinline
func (p *Policy[T]) Next(attempt int) (pause int, ok bool) {
	return bodyOnly("}"), true
}

// Do calls fn until it returns nil.
func Do(
	fn func() error,
) error {
	return bodyOnly()
}

type timer struct{}

// Stop belongs to a private type.
func (timer) Stop() {}

func helper() {}
`,
  'retry/retry_test.go': 'package retry\n\nfunc TestOnly() {}\n',
  'retry/gen.go': '//go:build ignore\n\npackage main\n\nfunc Generator() {}\n',
  'retry/inner/inner.go': 'package inner\n\nfunc Inner() {}\n',
};

export async function startRegistry() {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    const found = routes[request.url!];
    response.writeHead(found === undefined ? 404 : 200, { 'access-control-allow-origin': '*' });
    response.end(found instanceof Uint8Array || typeof found === 'string' ? found : JSON.stringify(found));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const tarball = (readme: string) => createTarGzip([{ name: 'package/README.md', data: readme }]);
  const version = (name: string) => ({ description: 'A queue client.', dist: { tarball: `${url}/${name}.tgz` } });
  const release = (number: string) => ({
    info: {
      version: number,
      summary: 'Tiny jobs.',
      description: `Usage\n=====\n\nRun jobs with release ${number}.`,
      description_content_type: null,
    },
  });
  const goArchive = Object.entries(GO_FILES).map(([name, text]) => [
    `example.test/Acme/kit@v1.4.0/${name}`,
    strToU8(text),
  ]);
  const routes: Record<string, unknown> = {
    '/npm/@acme%2fburrow': {
      'dist-tags': { latest: '2.0.0' },
      versions: { '1.0.0': version('old'), '2.0.0': version('new') },
      readme:
        '# Burrow\n\nBurrow is a client for message brokers. Burrow moves a failed message to a dead letter queue after 3 attempts.\n',
    },
    '/old.tgz': await tarball('# Burrow\n\nThe first release drops a failed message.\n'),
    '/npm/wide': {
      'dist-tags': { latest: '1.0.0' },
      versions: { '1.0.0': version('wide') },
      readme: LONG_README.slice(0, 65_536),
    },
    '/wide.tgz': await tarball(LONG_README),
    '/npm/garbled': '<html>',
    '/py/pypi/tiny-jobs/json': release('0.9'),
    '/py/pypi/tiny-jobs/0.8/json': release('0.8'),
    '/go/example.test/!acme/kit/@latest': { Version: 'v1.4.0' },
    '/go/example.test/!acme/kit/@v/v1.4.0.zip': zipSync(Object.fromEntries(goArchive)),
    '/go/golang.org/toolchain/@v/list':
      'v0.0.1-go1.9.2.linux-amd64\nv0.0.1-go1.25.10.linux-amd64\nv0.0.1-go1.25.9.linux-amd64\n',
    '/std/made/up?ref=go1.25.10': [{ name: 'up.go', download_url: `${url}/up.go` }],
    '/up.go': '// Package up goes up.\npackage up\n\n// Rise rises.\nfunc Rise() {}\n',
    '/guide.md': `# Broker guide\n\n${['A broker holds each message until a consumer acknowledges it.', 'An exchange routes a message to every queue that is bound to it.', 'A durable queue survives a restart of the broker, and so do its persistent messages.', 'A consumer that closes its channel returns its unacknowledged messages to the queue.'].join(' ')}\n`,
  };
  return {
    url,
    requests,
    addresses: { npm: `${url}/npm`, pypi: `${url}/py`, go: `${url}/go`, goSource: `${url}/std` },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
