/** Every screen of an open wiki, by its route. */
import type { RouteDefinition } from '@solidjs/router';
import CalendarRange from 'lucide-solid/icons/calendar-range';
import Clock from 'lucide-solid/icons/clock';
import Download from 'lucide-solid/icons/download';
import Files from 'lucide-solid/icons/files';
import House from 'lucide-solid/icons/house';
import Inbox from 'lucide-solid/icons/inbox';
import MessageCircle from 'lucide-solid/icons/message-circle';
import Search from 'lucide-solid/icons/search';
import Settings from 'lucide-solid/icons/settings';
import Signpost from 'lucide-solid/icons/signpost';
import Waypoints from 'lucide-solid/icons/waypoints';
import Wrench from 'lucide-solid/icons/wrench';
import { type Component, lazy } from 'solid-js';
import { Home } from './home/home-screen';
import { ReviewBadge } from './review/review-badge';
import { WaitingBadge } from './sources/waiting-badge';
import { showFailure } from './state/toasts';

const PageScreen = lazy(() => import('./reading/page-screen'));
// Nearly every visit opens a page, so its code is fetched as soon as a wiki is open.
PageScreen.preload().catch(showFailure);

export const SCREENS: RouteDefinition[] = [
  { path: '/page/*path', component: PageScreen },
  { path: '/edit/*path', component: lazy(() => import('./editor/edit-screen')) },
  { path: '/lines/*path', component: lazy(() => import('./reading/lines-screen')) },
  { path: '/search', component: lazy(() => import('./search/search-screen')) },
  { path: '/context', component: lazy(() => import('./search/context-screen')) },
  { path: '/ask', component: lazy(() => import('./ask/ask-screen')) },
  { path: '/review/:view?', component: lazy(() => import('./review/review-screen')) },
  { path: '/sources', component: lazy(() => import('./sources/sources-screen')) },
  { path: '/source/*path', component: lazy(() => import('./sources/source-screen')) },
  { path: '/web', component: lazy(() => import('./sources/web-screen')) },
  { path: '/graph', component: lazy(() => import('./graph/graph-screen')) },
  { path: '/timeline', component: lazy(() => import('./timeline/timeline-screen')) },
  { path: '/knowledge/:tab?', component: lazy(() => import('./knowledge/knowledge-screen')) },
  { path: '/workflows', component: lazy(() => import('./workflows/workflows-screen')) },
  { path: '/workflows/:id', component: lazy(() => import('./workflows/run-screen')) },
  { path: '/history/:view?', component: lazy(() => import('./history/history-screen')) },
  { path: '/export', component: lazy(() => import('./exports/export-screen')) },
  { path: '/settings', component: lazy(() => import('./settings/settings-screen')) },
  { path: '*', component: Home },
];

export interface ScreenLink {
  name: string;
  route: string;
  icon: Component;
  badge?: Component;
  /** Its shortcut, as tinykeys writes it. */
  keys?: string;
}

export const MAIN_LINKS: ScreenLink[] = [
  { name: 'Home', route: '/', icon: House, keys: 'g h' },
  { name: 'Search', route: '/search', icon: Search, keys: 'g f' },
  { name: 'Ask', route: '/ask', icon: MessageCircle, keys: 'g a' },
  { name: 'Review', route: '/review', icon: Inbox, keys: 'g r', badge: ReviewBadge },
  { name: 'Sources', route: '/sources', icon: Files, keys: 'g s', badge: WaitingBadge },
];

export const OTHER_LINKS: ScreenLink[] = [
  { name: 'Graph', route: '/graph', icon: Waypoints, keys: 'g g' },
  { name: 'Timeline', route: '/timeline', icon: CalendarRange, keys: 'g t' },
  { name: 'Knowledge', route: '/knowledge', icon: Signpost },
  { name: 'Workflows', route: '/workflows', icon: Wrench },
  { name: 'History', route: '/history', icon: Clock },
  { name: 'Export', route: '/export', icon: Download },
  { name: 'Settings', route: '/settings', icon: Settings, keys: 'g ,' },
];
