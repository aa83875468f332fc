/** Where things live in a wiki folder. Users and their scripts rely on these paths. */
export const LAYOUT = {
  pages: 'wiki',
  sources: 'sources',
  index: 'wiki/index.md',
  overview: 'wiki/overview.md',
  log: 'wiki/log.md',
  purpose: 'wiki/purpose.md',
  routing: 'ROUTING.md',
  candidates: 'wiki/candidates',
  config: '.ibid/config.toml',
  text: '.ibid/text',
  changes: '.ibid/changes',
  records: '.ibid/records',
  incoming: '.ibid/incoming',
  removed: '.ibid/removed',
} as const;

export const changePath = (id: string): string => `${LAYOUT.changes}/${id}.json`;

const RESERVED = /^(wiki\/(index|overview|log|purpose)|(wiki\/)?(agents|routing|claude))\.md$/i;

/** Files that describe the wiki itself. Their names are never taken for a page. */
export function isReserved(path: string): boolean {
  return RESERVED.test(path);
}
