import MessageCircle from 'lucide-solid/icons/message-circle';
import Search from 'lucide-solid/icons/search';
import { lazy } from 'solid-js';
import type { Routes } from '.';

export const routes: Routes = {
  screens: [
    {
      path: '/search',
      component: lazy(() => import('../screens/search')),
      link: { name: 'Search', icon: Search, order: 20 },
    },
    {
      path: '/ask',
      component: lazy(() => import('../screens/ask')),
      link: { name: 'Ask', icon: MessageCircle, order: 30 },
    },
    { path: '/context', component: lazy(() => import('../screens/context')) },
    { path: '/lines/*path', component: lazy(() => import('../screens/lines')) },
  ],
  settings: [{ order: 25, component: lazy(() => import('../settings/search')) }],
};
