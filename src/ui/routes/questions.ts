import MessageCircle from 'lucide-solid/icons/message-circle';
import Search from 'lucide-solid/icons/search';
import { lazy } from 'solid-js';
import type { Routes } from '.';

export const routes: Routes = {
  screens: [
    {
      path: '/search',
      component: lazy(() => import('../search/search-screen')),
      link: { name: 'Search', icon: Search, order: 20 },
    },
    {
      path: '/ask',
      component: lazy(() => import('../ask/ask-screen')),
      link: { name: 'Ask', icon: MessageCircle, order: 30 },
    },
    { path: '/context', component: lazy(() => import('../search/context-screen')) },
    { path: '/lines/*path', component: lazy(() => import('../reading/lines-screen')) },
  ],
  settings: [{ order: 25, component: lazy(() => import('../settings/search')) }],
};
