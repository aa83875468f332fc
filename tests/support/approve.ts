import type { Page } from '@playwright/test';

export const approveButton = (page: Page) =>
  page.getByRole('dialog').getByRole('button', { name: 'Approve', exact: true });

/** Presses every "Approve" that appears until `finished` settles. */
export async function approveUntil<Result>(page: Page, finished: Promise<Result>) {
  const over = finished.then(() => true);
  while (!(await Promise.race([over, page.waitForTimeout(40)])))
    if (await approveButton(page).isVisible()) await approveButton(page).click();
  return finished;
}
