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
  ],
};
