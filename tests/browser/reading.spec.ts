import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures';

const RICH = `# Rich

It costs $5 or $6, and $x^2$ is a square.[^note] See [[Other#Second]].

\`\`\`mermaid
flowchart LR
  A --> B
\`\`\`

![[icon.png|40]] ![[Other#Second]]

> [!tip]- Folded
> Inside.

هذا نص عربي.

[^note]: An ordinary footnote.
`;

test('a note shows its maths, diagram, image, embed, callout and right-to-left text', async ({ app }) => {
  const { page, disk } = app;
  disk.write('Rich.md', RICH);
  disk.write('Other.md', '## First\n\nLeft out.\n\n## Second\n\nTaken in. ![[Rich]]\n');
  disk.write('attachments/icon.png', readFileSync('public/icon-192.png'));
  await app.openFolder();
  await app.call('settle');
  await page.getByRole('navigation').getByRole('link', { name: 'Rich' }).click();
  const prose = page.locator('.prose');
  await expect(prose.locator('.katex annotation')).toHaveText(['x^2']);
  await expect(prose).toContainText('It costs $5 or $6');
  await expect(prose.locator('img.diagram')).toBeVisible();
  await expect(prose.locator('img[width="40"]')).toHaveJSProperty('naturalWidth', 192);
  await expect(prose.locator('.embedded-page')).toHaveText(/^OtherSecond\s*Taken in\. Rich$/);
  await expect(prose.getByText('Inside.')).toBeHidden();
  await expect(prose.getByText('هذا نص عربي')).toHaveCSS('direction', 'rtl');
  await prose.getByRole('link', { name: '[1]' }).click();
  await expect(page).toHaveURL(/Rich\.md$/);

  await page.keyboard.press('Shift+?');
  await page.keyboard.type('read markdown');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Run' }).click();
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('An ordinary footnote');
});

/** Every payload either sets `window.ran` or asks the test's own server for /leak. */
function hostile(leak: string) {
  const tag = `<img src="${leak}" onerror="window.ran=1">`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran=1"><script>top.ran=1</script><image href="${leak}"/></svg>`;
  const text = `---\ntitle: 'Zebra ${tag}'\ntype: '${tag}'\n---\n
Zebra ${tag} <script>window.ran=1</script> ${svg} <iframe src="${leak}"></iframe> <link rel="stylesheet" href="${leak}">

Zebra [a](javascript:window.ran=1) [b](JaVa&#x53;cript:window.ran=1) <javascript:window.ran=1> [c](data:text/html,x) [[x|${tag}]]

![remote](${leak}) ![](${leak.replace('http:', '')}) ![][ref] ![[${leak}.png]] ![local](bad.svg) ![x" onerror="window.ran=1](y.png)

$\\href{javascript:window.ran=1}{d}$ $\\includegraphics{${leak}}$ $\\htmlStyle{background:url(${leak})}{e}$ $\\def\\a{\\a\\a}\\a$

\`\`\`mermaid
%%{init: {"securityLevel": "loose", "themeCSS": "* { background: url(${leak}) }"}}%%
flowchart LR
  A["<img src='${leak}' onerror='window.ran=1'>"] --> B@{ img: "${leak}" }
  click A "javascript:window.ran=1"
\`\`\`

\`\`\`html"><script>window.ran=1</script>
${tag}
\`\`\`

> [!x" onclick="window.ran=1] ${tag}

[ref]: ${leak}
`;
  return { text, svg };
}

test('hostile Markdown runs nothing and loads nothing in a page, an answer, a diff or the graph', async ({ app }) => {
  const { page, disk } = app;
  // The address is the app's own origin, which the content security policy would let through.
  const { text, svg } = hostile(`${app.url}leak`);
  const requested: string[] = [];
  app.context.on('request', (request) => /^http.*leak/.test(request.url()) && requested.push(request.url()));
  disk.write('bad.svg', svg);
  disk.write('Zebra.md', 'Plain.');
  await app.openFolder();
  await page.evaluate(
    `addEventListener('securitypolicyviolation', ({ blockedURI }) => blockedURI === 'eval' || (window.ran = blockedURI))`,
  );
  await app.call('save_page', { path: 'Zebra.md', text });

  const visit = async (route: string, shown: () => Promise<unknown>) => {
    await page.evaluate((hash) => (location.hash = hash), route);
    await shown();
    await expect(
      page.locator(
        '#app :is(script, iframe, link, [onerror], [onload], [onclick], [href^="javascript" i], [href^="data:"], [src^="http"], [src^="/"])',
      ),
    ).toHaveCount(0);
  };
  const main = page.locator('main');
  await visit('/page/Zebra.md', async () => {
    await expect(main.locator('.formula :is(.katex, .katex-error)')).toHaveCount(4);
    await expect(main.locator('img.diagram')).toBeVisible();
    await expect(main.getByRole('img', { name: 'local' })).toBeVisible();
    await expect(main.locator('.remote-image')).toHaveCount(3);
  });
  await visit('/ask?q=zebra', async () => {
    await expect(main.getByLabel('Question')).toHaveValue('zebra');
    expect((await app.call('list_conversations')).conversations).toEqual([]);
    await main.getByRole('button', { name: 'Ask', exact: true }).click();
    await expect(main.locator('.answer')).toContainText('Zebra');
  });
  await visit('/search?q=zebra', () => expect(main).toContainText('onerror'));
  await visit('/history', async () => {
    await main.getByText('Diff', { exact: true }).click();
    await expect(main).toContainText('<script>window.ran=1</script>');
  });
  await visit('/graph?colour=type', async () => {
    await main.locator('[data-drawn="1"]').click();
    await expect(main.locator('.graph-stage .menu-items')).toContainText('onerror');
  });
  expect(await page.evaluate('window.ran')).toBeUndefined();
  expect(requested).toEqual([]);
});
