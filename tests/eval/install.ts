/** Installs the committed checkout elsewhere, from `npm pack` and from a git URL, and compiles a PDF with each. */
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { call, launch, openFolder } from '../support/browser';
import { diskAt } from '../support/disk';
import { SURVEY } from '../support/documents';
import { ibidCommand } from '../support/launcher';
import { makePdf } from '../support/make-pdf';

const root = mkdtempSync(join(tmpdir(), 'ibid-install-'));
const clone = join(root, 'clone');
const shell = (command: string, cwd: string) =>
  execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

async function check(name: string, from: string) {
  const home = diskAt(join(root, name));
  mkdirSync(home.root);
  writeFileSync(home.path('package.json'), '{}');
  shell(`npm install --no-audit --no-fund --loglevel=error "${from}"`, home.root);
  assert.match(shell('npx --no -- ibid --version', home.root), /^\d+\.\d+/);

  const ibid = await ibidCommand(home.path('node_modules/ibid/bin/dist/ibid.js'));
  const browser = await launch(home.path('profile'));
  try {
    const { lines } = await ibid.start(['--no-open']);
    const [page] = browser.pages();
    await page.goto(/http\S+/.exec(lines[0])![0]);
    home.write('wiki/Field Survey.pdf', await makePdf(SURVEY));
    await openFolder(page, home.path('wiki'));
    await call(page, 'add_source', { path: 'Field Survey.pdf' });
    assert.match(home.read('wiki/wiki/kestrel-dam.md'), /74 metres high.*Field%20Survey\.pdf#page=1/);
    const packages = readdirSync(home.path('node_modules')).filter((entry) => !entry.startsWith('.'));
    console.log(
      `${name}: compiled a PDF into ${(await call(page, 'status')).claims} claims; installed: ${packages.join(', ')}`,
    );
  } finally {
    await browser.close();
    ibid.close();
  }
}

try {
  shell(`git clone -q . "${clone}"`, '.');
  shell('npm pack --loglevel=error', clone);
  const tarball = join(
    clone,
    readdirSync(clone).find((name) => name.endsWith('.tgz'))!,
  );
  console.log(`The package is ${(statSync(tarball).size / 1e6).toFixed(1)} MB.`);
  await check('pack', tarball);
  await check('git', `git+${pathToFileURL(clone).href}`);
} finally {
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
