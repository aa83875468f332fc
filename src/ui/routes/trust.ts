import Clock from 'lucide-solid/icons/clock';
import Inbox from 'lucide-solid/icons/inbox';
import { lazy } from 'solid-js';
import { openDialog } from '../review/actions';
import { PageActions, reviewAdversarially, ReviewBadge, ReviewDialogs } from '../review/mounts';
import { go } from '../state/routes';
import type { Routes } from '.';

const Review = lazy(() => import('../review/review-screen'));
const History = lazy(() => import('../history/history-screen'));

export const routes: Routes = {
  screens: [
    { path: '/review', component: Review, link: { name: 'Review', icon: Inbox, order: 35, badge: ReviewBadge } },
    { path: '/review/:view', component: Review },
    { path: '/history', component: History, link: { name: 'History', icon: Clock, order: 70 } },
    { path: '/history/:view', component: History },
  ],
  overlays: [ReviewDialogs],
  pagePanels: [{ place: 'top', component: lazy(() => import('../review/page-notice')) }],
  pageActions: [PageActions],
  commands: [
    { name: 'Lint the wiki', run: () => go('/review/lint') },
    { name: 'Show the health report', run: () => go('/review/health') },
    { name: 'Review changed pages with a model', run: () => reviewAdversarially() },
    { name: 'Purge a secret', run: () => openDialog({ kind: 'purge' }) },
  ],
};
