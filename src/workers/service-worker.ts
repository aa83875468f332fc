import {
  cleanupOutdatedCaches,
  createHandlerBoundToURL,
  type PrecacheEntry,
  precacheAndRoute,
} from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { CacheFirst } from 'workbox-strategies';

declare const self: EventTarget & {
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

precacheAndRoute(self.__WB_MANIFEST);
cleanupOutdatedCaches();
registerRoute(
  ({ url }) => url.href.startsWith(`${self.registration.scope}assets/`),
  new CacheFirst({ cacheName: 'ibid-on-demand' }),
);

// Routes live in the URL's fragment, so only the app's own address is the app, with any query.
const appPath = new URL(self.registration.scope).pathname.replace(/[^\w/-]/g, '\\$&');
registerRoute(
  new NavigationRoute(createHandlerBoundToURL('index.html'), {
    allowlist: [new RegExp(`^${appPath}(index\\.html)?(\\?|$)`)],
  }),
);

self.addEventListener('activate', () => void self.clients.claim());

// A new version waits until the user takes it up, so that no job loses its files.
self.addEventListener('message', (event) => {
  if ((event as MessageEvent<{ type?: string } | null>).data?.type === 'SKIP_WAITING') void self.skipWaiting();
});
