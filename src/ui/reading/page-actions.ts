/** What a person can do to a page as a whole, with the questions that each asks. */
import { plural } from '../../engine/text/words';
import { choosePage, type NamedFile } from '../components/choose';
import { askUser } from '../components/question-dialog';
import { call } from '../state/engine';
import { editRouteOf, go, routeOf, shownPage } from '../state/routes';
import { announceChange } from '../state/undo';

export async function createPage(given?: string): Promise<void> {
  const question = {
    title: 'New page',
    message: 'It is a Markdown file of your own, under wiki/. Ibid links to it and never rewrites it.',
    field: { label: 'Title', type: 'text' } as const,
    choices: ['Create'],
  };
  const title = given ?? (await askUser(question))?.value;
  if (!title) return;
  const { path, change } = await call('create_page', { title });
  announceChange(`Created “${title}”.`, change);
  go(editRouteOf(path));
}

export async function renamePage(page: NamedFile): Promise<void> {
  const reply = await askUser({
    title: 'Rename this page',
    message: 'Its file is renamed too, and every link to it follows.',
    field: { label: 'Title', type: 'text', value: page.title },
    choices: ['Rename'],
  });
  if (!reply || reply.value === page.title) return;
  const { links, change } = await call('rename_page', { path: page.path, title: reply.value });
  announceChange(`Renamed, with ${plural(links, 'link')}.`, change);
}

export async function mergePage(page: NamedFile): Promise<void> {
  const into = await choosePage(`Merge “${page.title}” into which page`, page.path);
  if (!into) return;
  const { path, change } = await call('merge_pages', { from: page.path, into: into.path });
  announceChange(`Merged “${page.title}” into “${into.title}”.`, change);
  go(routeOf({ path }));
}

export async function deletePage({ path, title }: NamedFile): Promise<void> {
  const isShown = shownPage() === path;
  announceChange(`Deleted “${title}”.`, (await call('delete_page', { path })).change);
  if (isShown) go('/');
}
