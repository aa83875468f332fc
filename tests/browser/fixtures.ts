import { test as base } from '@playwright/test';
import { type App, startApp } from '../support/app';
import { type StandInModel, startStandInModel } from '../support/stand-in-model';

export { expect } from '@playwright/test';
export type { App };

export const test = base.extend<{ app: App; model: StandInModel; chromiumArgs: string[]; offlineSupport: boolean }>({
  chromiumArgs: [[], { option: true }],
  /** Filling the service worker's cache takes seconds, so only the tests about it do. */
  offlineSupport: [false, { option: true }],

  async app({ chromiumArgs, offlineSupport }, use) {
    const app = await startApp({ chromiumArgs, offlineSupport });
    await use(app);
    await app.close();
  },

  async model({ app }, use) {
    const model = await startStandInModel();
    await app.call('set_model', { provider: 'openai-compatible', baseUrl: model.url, model: 'stand-in' });
    await use(model);
    model.close();
  },
});
