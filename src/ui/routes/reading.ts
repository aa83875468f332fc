import CalendarRange from 'lucide-solid/icons/calendar-range';
import House from 'lucide-solid/icons/house';
import Settings from 'lucide-solid/icons/settings';
import Waypoints from 'lucide-solid/icons/waypoints';
import { lazy } from 'solid-js';
import { PageChooser } from '../shell/page-chooser';
import { CiteSelection } from '../editor/cite-selection';
import { Palette } from '../palette/palette';
import { Home } from '../home/home-screen';
import { choosePage, createPage } from '../state/page-actions';
import { editRouteOf, go, shownPage } from '../state/routes';
import { chooseTheme, isDark } from '../state/theme';
import { showFailure } from '../state/toasts';
import { closeWiki } from '../state/wikis';
import type { Routes } from '.';

const PageScreen = lazy(() => import('../reading/page-screen'));
// Nearly every visit opens a page, so its code is fetched as soon as a wiki is open.
PageScreen.preload().catch(showFailure);

async function edit(): Promise<void> {
  const path = shownPage() ?? (await choosePage('Edit which page'))?.path;
  if (path) go(editRouteOf(path));
}

export const routes: Routes = {
  screens: [
    { path: '/', component: Home, link: { name: 'Home', icon: House, order: 10 } },
    {
      path: '/graph',
      component: lazy(() => import('../graph/graph-screen')),
      link: { name: 'Graph', icon: Waypoints, order: 50 },
    },
    {
      path: '/timeline',
      component: lazy(() => import('../timeline/timeline-screen')),
      link: { name: 'Timeline', icon: CalendarRange, order: 51 },
    },
    {
      path: '/settings',
      component: lazy(() => import('../settings/settings-screen')),
      link: { name: 'Settings', icon: Settings, order: 90 },
    },
    { path: '/page/*path', component: PageScreen },
    { path: '/edit/*path', component: lazy(() => import('../editor/edit-screen')) },
    { path: '*', component: Home },
  ],
  settings: [
    { order: 25, component: lazy(() => import('../settings/purpose')) },
    { order: 30, component: lazy(async () => ({ default: (await import('../settings/wiki')).WikiSettings })) },
    { order: 75, component: lazy(() => import('../settings/appearance')) },
    { order: 79, component: lazy(() => import('../settings/storage')) },
  ],
  overlays: [Palette, PageChooser, CiteSelection, lazy(() => import('../reading/hover-preview'))],
  commands: [
    { name: 'New page', keys: 'n', run: () => createPage() },
    { name: 'Edit page', keys: 'e', run: edit },
    { name: 'Switch between light and dark', run: () => chooseTheme(isDark() ? 'light' : 'dark') },
    { name: 'Close this wiki', run: closeWiki },
  ],
};
