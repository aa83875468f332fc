import { type Command, COMMANDS, SCREENS } from '../routes';
import { go } from '../state/routes';

const SCREEN_KEYS: Record<string, string> = {
  '/': 'g h',
  '/search': 'g f',
  '/ask': 'g a',
  '/review': 'g r',
  '/sources': 'g s',
  '/graph': 'g g',
  '/timeline': 'g t',
  '/settings': 'g ,',
};

export function allCommands(): Command[] {
  const screens = SCREENS.flatMap(({ path, link }) =>
    link ? { name: `Go to ${link.name}`, keys: SCREEN_KEYS[path], run: () => go(path) } : [],
  );
  return [...COMMANDS, ...screens].sort((a, b) => Number(!a.keys) - Number(!b.keys));
}

/** A shortcut as people write it: "Ctrl+K", or "G H" for one key after another. */
export function keysText(keys: string): string {
  return keys
    .replace('$mod+', /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl+')
    .replace(/\b[a-z]\b/g, (letter) => letter.toUpperCase());
}
