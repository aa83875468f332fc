import Wrench from 'lucide-solid/icons/wrench';
import { lazy } from 'solid-js';
import { ApprovalDialog } from '../workflows/approval-dialog';
import type { Routes } from '.';

export const routes: Routes = {
  screens: [
    {
      path: '/workflows',
      component: lazy(() => import('../workflows/workflows-screen')),
      link: { name: 'Workflows', icon: Wrench, order: 65 },
    },
    { path: '/workflows/:id', component: lazy(() => import('../workflows/run-screen')) },
  ],
  pageActions: [lazy(() => import('../workflows/page-actions'))],
  overlays: [ApprovalDialog],
};
