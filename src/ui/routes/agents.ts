import Download from 'lucide-solid/icons/download';
import Signpost from 'lucide-solid/icons/signpost';
import { lazy } from 'solid-js';
import type { Routes } from '.';
import { AgentLinks } from '../agents/agent-links';
import { go } from '../state/routes';

const Knowledge = lazy(() => import('../knowledge/knowledge-screen'));

export const routes: Routes = {
  screens: [
    { path: '/knowledge', component: Knowledge, link: { name: 'Knowledge', icon: Signpost, order: 62 } },
    { path: '/knowledge/:tab', component: Knowledge },
    {
      path: '/export',
      component: lazy(() => import('../exports/export-screen')),
      link: { name: 'Export', icon: Download, order: 75 },
    },
  ],
  settings: [
    { order: 70, component: lazy(() => import('../settings/agents')) },
    { order: 80, component: lazy(async () => ({ default: (await import('../exports/backup')).BackupSection })) },
  ],
  overlays: [AgentLinks],
  pagePanels: [{ place: 'top', component: lazy(() => import('../knowledge/decision-panel')) }],
  commands: [
    { name: 'Decisions', run: () => go('/knowledge/decisions') },
    { name: 'Annotate a link', run: () => go('/knowledge/links') },
    { name: 'Look up documentation', run: () => go('/knowledge/docs') },
    { name: 'Download a backup', run: async () => (await import('../exports/backup')).downloadBackup() },
  ],
};
