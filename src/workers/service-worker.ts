import {
  addPlugins,
  cleanupOutdatedCaches,
  createHandlerBoundToURL,
  type PrecacheEntry,
  precacheAndRoute,
} from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { CacheFirst } from 'workbox-strategies';
import { arrivalsIn, receive } from '../engine/sources/inbox';
import { OPENING_LOCK } from './host/opening-lock';

declare const self: EventTarget & {
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

addPlugins([
  {
    async requestWillFetch({ request, event }) {
      if (event.type === 'install') await navigator.locks.request(OPENING_LOCK, () => undefined);
      return request;
    },
  },
]);
precacheAndRoute(self.__WB_MANIFEST);
cleanupOutdatedCaches();
registerRoute(
  ({ url }) => url.href.startsWith(`${self.registration.scope}assets/`),
  new CacheFirst({ cacheName: 'ibid-on-demand' }),
);

// Any site can post here, so a share is only ever stored: the user decides in the inbox what becomes of it.
registerRoute(
  ({ url }) => url.origin + url.pathname === `${self.registration.scope}share`,
  async ({ request }) => {
    const stored = await request
      .formData()
      .then((form) => receive(arrivalsIn(form)))
      .then(
        () => true,
        () => false,
      );
    if (stored) return Response.redirect(`${self.registration.scope}#/sources`, 303);
    const message = 'Ibid could not store this share. The device may be out of space. Free some, and share it again.';
    return new Response(message, { status: 507, headers: { 'content-type': 'text/plain' } });
  },
  'POST',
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
