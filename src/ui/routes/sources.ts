import Files from 'lucide-solid/icons/files';
import { lazy } from 'solid-js';
import { SourceIntake } from '../components/add-sources';
import type { Routes } from '.';

export const routes: Routes = {
  screens: [
    {
      path: '/sources',
      component: lazy(() => import('../screens/sources')),
      link: { name: 'Sources', icon: Files, order: 40 },
    },
    { path: '/source/*path', component: lazy(() => import('../screens/source')) },
  ],
  overlays: [SourceIntake],
};
