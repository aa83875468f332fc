import { type Folder, readExactText } from '../folder/folder';
import { readFrontmatter } from '../markdown/frontmatter';
import { type Page, parsePage } from '../markdown/page';
import type { WikiEvent } from '../store/events';
import type { Change, Edit, Move } from '../store/history';

export type ChangeHeader = Pick<Change, 'reason' | 'actor'> & Partial<Pick<Change, 'undoes' | 'completes'>>;

/** The lines that `editPage` added around the claims. A comment in the frontmatter is always a person's. */
function addedFrame({ before, after }: Edit): string[] {
  const known = new Set((before ?? '').split(/\r?\n/));
  const { end } = readFrontmatter(after ?? '');
  const frontmatter = (after ?? '')
    .slice(0, end)
    .split(/\r?\n/)
    .filter((line) => !/ #[^"']*$/.test(line));
  const body = (after ?? '')
    .slice(end)
    .split(/\r?\n/)
    .filter((line) => /^## |^- \[\[[^\]]+\]\]$/.test(line));
  return [...frontmatter, ...body].filter((line) => line && !known.has(line));
}

/** A change in the making: working copies of files, with the moves and events that go with them. Nothing is written. */
export class Workspace {
  readonly events: WikiEvent[] = [];
  readonly moves: Move[] = [];
  /** The new path of each page that was moved, by its old one. */
  readonly movedPages = new Map<string, string>();
  /** In an undo: the changes that will be out of effect once it is committed. */
  undone?: string[];
  private readonly files = new Map<string, Edit>();
  private readonly parsed = new Map<string, Page>();
  /** Each page's text when Ibid began to write on it. */
  private readonly editedPages = new Map<string, string>();

  constructor(private readonly folder: Folder) {}

  async text(path: string): Promise<string | null> {
    if (!this.files.has(path)) {
      const before = await readExactText(this.folder, path);
      this.files.set(path, { path, before, after: before });
    }
    return this.files.get(path)!.after;
  }

  /** Null deletes the file. */
  async setText(path: string, text: string | null): Promise<void> {
    await this.text(path);
    this.files.get(path)!.after = text;
  }

  /** A missing file is an empty page. */
  async page(path: string): Promise<Page> {
    const text = (await this.text(path)) ?? '';
    if (this.parsed.get(path)?.text !== text) this.parsed.set(path, parsePage(path, text));
    return this.parsed.get(path)!;
  }

  /** For text that Ibid writes. The headings and frontmatter that it adds are recorded as its own. */
  async editPage(path: string, edit: (page: Page) => string): Promise<void> {
    const page = await this.page(path);
    const text = edit(page);
    if (text === page.text) return;
    if (!this.editedPages.has(path)) this.editedPages.set(path, page.text);
    await this.setText(path, text);
  }

  /** Counts a page among `pages` although its text is as it was, because what is known of its claims has changed. */
  async touch(path: string): Promise<void> {
    const text = await this.text(path);
    if (text !== null && !this.editedPages.has(path)) this.editedPages.set(path, text);
  }

  /** The pages that `editPage` has altered, and those that were touched. */
  get pages(): string[] {
    return [...this.editedPages.keys()].filter((path) => this.files.get(path)!.after !== null);
  }

  get deleted(): string[] {
    return [...this.files.values()]
      .filter(({ path, before, after }) => before !== null && after === null && !this.movedPages.has(path))
      .map(({ path }) => path);
  }

  originalText(path: string): string | null {
    return this.files.get(path)?.before ?? null;
  }

  /** The path that a page had before this change. */
  originOf(path: string): string {
    return [...this.movedPages].find(([, to]) => to === path)?.[0] ?? path;
  }

  toChange(header: ChangeHeader): Change {
    const edits = [...this.files.values()].filter(({ before, after }) => before !== after);
    const frames = edits
      .filter(({ path }) => this.editedPages.has(path))
      .map((edit) => ({ ...edit, before: this.editedPages.get(edit.path)! }))
      .map((edit): WikiEvent<'framed'> => ({ type: 'framed', page: edit.path, lines: addedFrame(edit) }))
      .filter(({ lines }) => lines.length > 0);
    return { undoes: [], completes: [], ...header, edits, moves: this.moves, events: [...this.events, ...frames] };
  }
}
