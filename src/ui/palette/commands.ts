import { choosePage } from '../components/choose';
import { downloadBackup } from '../exports/backup';
import { createPage } from '../reading/page-actions';
import { reviewAdversarially } from '../review/adversarial';
import { purge } from '../review/purge-dialog';
import { MAIN_LINKS, OTHER_LINKS } from '../screens';
import { addLinks, pasteText } from '../sources/add-dialogs';
import { pick } from '../sources/add-sources';
import { editRouteOf, go, shownPage } from '../state/routes';
import { chooseTheme, isDark } from '../state/theme';
import { closeWiki } from '../state/wikis';

interface Command {
  name: string;
  run: () => unknown;
  /** Its shortcut, as tinykeys writes it. */
  keys?: string;
}

async function edit(): Promise<void> {
  const path = shownPage() ?? (await choosePage('Edit which page'))?.path;
  if (path) go(editRouteOf(path));
}

/** What the one box offers beside workflows and operations. */
export const COMMANDS: Command[] = [
  { name: 'New page', keys: 'n', run: () => createPage() },
  { name: 'Edit page', keys: 'e', run: edit },
  ...[...MAIN_LINKS, ...OTHER_LINKS].map(({ name, route, keys }) => ({
    name: `Go to ${name}`,
    keys,
    run: () => go(route),
  })),
  { name: 'Add documents', run: () => pick('files') },
  { name: 'Add a folder', run: () => pick('folder') },
  { name: 'Add links', run: addLinks },
  { name: 'Paste text', run: pasteText },
  { name: 'Search the web', run: () => go('/web') },
  { name: 'Decisions', run: () => go('/knowledge/decisions') },
  { name: 'Annotate a link', run: () => go('/knowledge/links') },
  { name: 'Look up documentation', run: () => go('/knowledge/docs') },
  { name: 'Lint the wiki', run: () => go('/review/lint') },
  { name: 'Show the health report', run: () => go('/review/health') },
  { name: 'Review changed pages with a model', run: () => reviewAdversarially() },
  { name: 'Purge a secret', run: purge },
  { name: 'Download a backup', run: downloadBackup },
  { name: 'Switch between light and dark', run: () => chooseTheme(isDark() ? 'light' : 'dark') },
  { name: 'Close this wiki', run: closeWiki },
];

/** A shortcut as people write it: "Ctrl+K", or "G H" for one key after another. */
export function keysText(keys: string): string {
  return keys
    .replace('$mod+', /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl+')
    .replace(/\b[a-z]\b/g, (letter) => letter.toUpperCase());
}
