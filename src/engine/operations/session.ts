import { removeOwnLeftovers } from '../changes/leftovers';
import { failureOf, IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { Approvals } from '../jobs/approvals';
import type { Embedded } from '../models/embedded';
import { ModelSettings, type Preferences } from '../models/settings';
import type { LocalEmbedder } from '../search/embedder';
import type { Extractor } from '../sources/extracted';
import type { Database } from '../store/database';
import { assertWritable } from '../store/read-only';
import type { Notice, Wiki } from '../wiki';
import { SERVICES } from './extensions';
import { wireWiki } from './wire-wiki';

/** What the engine needs from the place that it runs in. */
export interface Host {
  preferences: Preferences;
  embedded: Embedded;
  embedder: LocalEmbedder;
  extract: Extractor;
  /** Another wiki that this browser knows, to read from. The caller closes its cache. */
  borrow: (id: string) => Promise<{ folder: Folder; db: Database }>;
  now: () => Date;
  notify: (notice: Notice) => void;
}

interface Opened {
  wiki: Wiki;
  scanned: Promise<void>;
  scanNow: () => void;
  /** The removal of what an earlier kill left behind, once it has begun. */
  cleared?: Promise<void>;
  closing: AbortController;
}

/** Scanning a large folder keeps the browser busy, so the first screen and search go ahead of it. */
const LARGE_WIKI = 1000;
const HEAD_START_MS = 1200;

/** The engine of one tab: the settings that all wikis share, and the wiki that is open. */
export class Session {
  readonly settings: ModelSettings;
  readonly approvals: Approvals;
  private opened?: Opened;

  constructor(readonly host: Host) {
    this.settings = new ModelSettings(host.preferences);
    this.approvals = new Approvals(() => host.notify({ type: 'approvals' }));
  }

  get wiki(): Wiki {
    if (!this.opened) throw new IbidError('no_folder', 'No folder is open. Open one first.');
    return this.opened.wiki;
  }

  get isOpen(): boolean {
    return !!this.opened;
  }

  /** Answers from the cache at once, and reconciles it with the folder behind that. */
  async open(folder: Folder, db: Database): Promise<void> {
    await this.close();
    const openedAt = this.host.now();
    const wiki = wireWiki(this, folder, db, () => {
      // Opening a folder writes nothing, so this waits for the first commit.
      opened.cleared ??= this.reporting(() => removeOwnLeftovers(wiki.folder, openedAt));
    });
    const closing = new AbortController();
    const headStart = Promise.withResolvers<void>();
    setTimeout(headStart.resolve, db.one('SELECT 1 FROM documents LIMIT 1 OFFSET ?', LARGE_WIKI) ? HEAD_START_MS : 0);
    const scanned = this.startUp(wiki, headStart.promise, closing.signal);
    const opened: Opened = { wiki, scanned, closing, scanNow: headStart.resolve };
    this.opened = opened;
  }

  /** A step that fails is reported, and holds up no later one. */
  private async startUp(wiki: Wiki, headStart: Promise<void>, closing: AbortSignal): Promise<void> {
    const { writer, indexer, folder, jobs, search } = wiki;
    await this.reporting(() => writer.recover());
    await headStart;
    await this.reporting(() => indexer.scan().then(() => assertWritable(folder)));
    if (closing.aborted) return;
    wiki.listen(({ type }) => type === 'changed' && search.vectors.fill());
    const starts = [
      () => jobs.start(),
      () => search.vectors.fill(),
      ...SERVICES.map((start) => () => start(wiki, closing)),
    ];
    await Promise.all(starts.map((start) => this.reporting(start)));
  }

  /** Takes up what storage held up: the commit that was under way, then the jobs. It rejects if that still fails. */
  async resume(): Promise<void> {
    const { writer, indexer, jobs, notify } = this.wiki;
    await this.firstScan();
    await writer.recover();
    await indexer.scan();
    jobs.start();
    notify({ type: 'changed' });
  }

  /** Writes wait for this: until then, the cache may not know what the folder holds. */
  async firstScan(): Promise<void> {
    this.opened?.scanNow();
    await this.scanned();
  }

  /** Like `firstScan`, without hurrying it. */
  async scanned(): Promise<void> {
    await this.opened?.scanned;
  }

  /** Takes note of paths that may have changed outside the app. */
  async notice(paths: string[]): Promise<void> {
    await this.reporting(() => this.opened?.wiki.indexer.scan(paths));
  }

  /** Lets a commit that has begun finish. A running job resumes when the wiki is next opened. */
  async close(): Promise<void> {
    const { opened } = this;
    if (!opened) return;
    const { wiki, scanned, scanNow, closing } = opened;
    scanNow();
    closing.abort();
    this.opened = undefined;
    await wiki.search.vectors.stop();
    await wiki.jobs.stop();
    await wiki.writer.idle();
    await wiki.indexer.stop();
    await scanned;
    await opened.cleared;
    wiki.db.close();
  }

  /** For work that no caller waits for. */
  private async reporting(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.host.notify({ type: 'problem', ...failureOf(error) });
    }
  }
}
