import House from 'lucide-solid/icons/house';
import Settings from 'lucide-solid/icons/settings';
import { lazy } from 'solid-js';
import { Home } from '../screens/home';
import type { Routes } from '.';

export const routes: Routes = {
  screens: [
    { path: '/', component: Home, link: { name: 'Home', icon: House, order: 10 } },
    {
      path: '/settings',
      component: lazy(() => import('../screens/settings')),
      link: { name: 'Settings', icon: Settings, order: 90 },
    },
    { path: '/page/*path', component: lazy(() => import('../screens/page')) },
    { path: '*', component: Home },
  ],
  settings: [
    { order: 30, component: lazy(async () => ({ default: (await import('../settings/wiki')).WikiSettings })) },
  ],
};
