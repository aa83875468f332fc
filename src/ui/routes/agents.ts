import Download from 'lucide-solid/icons/download';
import Signpost from 'lucide-solid/icons/signpost';
import { lazy } from 'solid-js';
import type { Routes } from '.';
import { AgentLinks } from '../agents/agent-links';
import { go } from '../state/routes';

const Knowledge = lazy(() => import('../agents/knowledge-screen'));

export const routes: Routes = {
  screens: [
    { path: '/knowledge', component: Knowledge, link: { name: 'Knowledge', icon: Signpost, order: 62 } },
    { path: '/knowledge/:tab', component: Knowledge },
    {
      path: '/export',
      component: lazy(() => import('../agents/export-screen')),
      link: { name: 'Export', icon: Download, order: 75 },
    },
  ],
  settings: [
    { order: 70, component: lazy(() => import('../agents/agents-section')) },
    { order: 80, component: lazy(async () => ({ default: (await import('../agents/backup')).BackupSection })) },
  ],
  overlays: [AgentLinks],
  pagePanels: [{ place: 'top', component: lazy(() => import('../agents/decision-panel')) }],
  commands: [
    { name: 'Decisions', run: () => go('/knowledge/decisions') },
    { name: 'Annotate a link', run: () => go('/knowledge/links') },
    { name: 'Look up documentation', run: () => go('/knowledge/docs') },
    { name: 'Download a backup', run: async () => (await import('../agents/backup')).downloadBackup() },
  ],
};
