// Makes the files in public/ that derive from others: the sample's PDF and the PNG icons.
import { readFileSync, writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../tests/support/browser';
import { makePdf } from '../tests/support/make-pdf';

writeFileSync('public/sample/Field Survey.pdf', await makePdf(readFileSync('scripts/sample-survey.md', 'utf8')));

const browser = await chromium.launch({ executablePath: chromiumPath() });
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin:0">${readFileSync('public/icon.svg', 'utf8')}`);
  await page.screenshot({ path: `public/icon-${size}.png`, omitBackground: true });
}
await browser.close();
