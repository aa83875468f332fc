import { lazy } from 'solid-js';
import type { Routes } from '.';

export const routes: Routes = {
  settings: [
    { order: 80, component: lazy(async () => ({ default: (await import('../agents/backup')).BackupSection })) },
  ],
};
