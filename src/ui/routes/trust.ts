import Clock from 'lucide-solid/icons/clock';
import { lazy } from 'solid-js';
import type { Routes } from '.';

export const routes: Routes = {
  screens: [
    {
      path: '/history',
      component: lazy(() => import('../screens/history')),
      link: { name: 'History', icon: Clock, order: 70 },
    },
  ],
};
