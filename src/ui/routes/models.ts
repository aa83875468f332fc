import { lazy } from 'solid-js';
import type { Routes } from '.';

export const routes: Routes = {
  settings: [
    { order: 10, component: lazy(async () => ({ default: (await import('../settings/models')).ModelSettings })) },
    { order: 20, component: lazy(async () => ({ default: (await import('../settings/spending')).SpendingSettings })) },
  ],
};
