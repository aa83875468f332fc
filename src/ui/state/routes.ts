import { decodePath, encodePath } from '../../engine/markdown/citations';

/** The route of a page, note or source. Links add the `#`. */
export function routeOf({ path, kind }: { path: string; kind?: string }): string {
  return `/${kind === 'source' ? 'source' : 'page'}/${encodePath(path)}`;
}

export const pathInRoute = (parameter: string | undefined): string => decodePath(parameter ?? '');

export function go(route: string): void {
  location.hash = route;
}
