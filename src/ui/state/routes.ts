import { decodePath, encodePath } from '../../engine/markdown/citations';

/** A route with the parameters that have a value. */
export function withParameters(route: string, parameters: Record<string, string | undefined>): string {
  const given = Object.entries(parameters).flatMap(([key, value]) => (value ? `${key}=${encodePath(value)}` : []));
  return given.length > 0 ? `${route}?${given.join('&')}` : route;
}

/** The route of a page, note or source, optionally at one of a page's headings or claims. */
export function routeOf(
  { path, kind }: { path: string; kind?: string },
  at: { heading?: string; claim?: string } = {},
): string {
  const screen = kind === 'source' ? 'source' : /\.(json|ya?ml)$/i.test(path) ? 'lines' : 'page';
  return withParameters(`/${screen}/${encodePath(path)}`, at);
}

export const hrefOf = (...file: Parameters<typeof routeOf>): string => `#${routeOf(...file)}`;
export const sourceHrefOf = (path: string): string => hrefOf({ path, kind: 'source' });
export const searchRouteOf = (words: string): string => withParameters('/search', { q: words });
export const editRouteOf = (path: string): string => `/edit/${encodePath(path)}`;

export const pathInRoute = (parameter: string | undefined): string => decodePath(parameter ?? '');

export function go(route: string): void {
  location.hash = route;
}

/** The path of the page that is on the screen, if one is. */
export function shownPage(): string | undefined {
  const path = /^#\/(?:page|edit)\/([^?]+)/.exec(location.hash)?.[1];
  return path && decodePath(path);
}
