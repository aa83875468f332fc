import Files from 'lucide-solid/icons/files';
import { lazy } from 'solid-js';
import { openDialog, pick, SourceIntake } from '../sources/add-sources';
import { WaitingBadge } from '../sources/waiting-badge';
import { go } from '../state/routes';
import type { Routes } from '.';

export const routes: Routes = {
  screens: [
    {
      path: '/sources',
      component: lazy(() => import('../sources/sources-screen')),
      link: { name: 'Sources', icon: Files, order: 40, badge: WaitingBadge },
    },
    { path: '/source/*path', component: lazy(() => import('../sources/source-screen')) },
    { path: '/web', component: lazy(() => import('../sources/web-screen')) },
  ],
  settings: [{ order: 35, component: lazy(() => import('../settings/intake')) }],
  overlays: [SourceIntake],
  commands: [
    { name: 'Add documents', run: () => pick('files') },
    { name: 'Add a folder', run: () => pick('folder') },
    { name: 'Add links', run: () => openDialog('link') },
    { name: 'Paste text', run: () => openDialog('paste') },
    { name: 'Search the web', run: () => go('/web') },
  ],
};
