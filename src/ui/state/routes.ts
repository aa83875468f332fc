import { decodePath, encodePath } from '../../engine/markdown/citations';

/** The route of a page, note or source, optionally at one of a page's headings or claims. Links add the `#`. */
export function routeOf(
  { path, kind }: { path: string; kind?: string },
  at: { heading?: string; claim?: string } = {},
): string {
  const [key, value] = Object.entries(at).find(([, given]) => given) ?? [];
  const screen = kind === 'source' ? 'source' : /\.(json|ya?ml)$/i.test(path) ? 'lines' : 'page';
  return `/${screen}/${encodePath(path)}${value ? `?${key}=${encodePath(value)}` : ''}`;
}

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
