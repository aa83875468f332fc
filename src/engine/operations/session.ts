import { refreshRouting } from '../ask/routing-file';
import { removeOwnLeftovers } from '../changes/leftovers';
import { Writer } from '../changes/writer';
import { refreshGeneratedPages } from '../compile/generated-pages';
import { failureOf, IbidError } from '../errors';
import type { Folder } from '../folder/folder';
import { Approvals } from '../jobs/approvals';
import { JobQueue } from '../jobs/queue';
import type { Embedded } from '../models/embedded';
import { Ledger } from '../models/ledger';
import { Models } from '../models/models';
import { ModelSettings, type Preferences } from '../models/settings';
import type { LocalEmbedder } from '../search/embedder';
import { Search } from '../search/search';
import { Vectors } from '../search/vectors';
import type { Extractor } from '../sources/extracted';
import type { Database } from '../store/database';
import { Indexer } from '../store/indexer';
import { assertWritable, guarded } from '../store/read-only';
import { Records } from '../store/records';
import type { Notice, Wiki } from '../wiki';
import { JOB_HANDLERS, SERVICES } from './extensions';
import { callOperation } from './table';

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
  cleared: () => Promise<void>;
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
  async open(unguarded: Folder, db: Database): Promise<void> {
    await this.close();
    const folder = guarded(unguarded);
    const { now, extract, embedded } = this.host;
    const listeners = new Set<(notice: Notice) => void>();
    const notify = (notice: Notice): void => {
      this.host.notify(notice);
      for (const listener of listeners) listener(notice);
    };
    const indexer = new Indexer(folder, db, () => notify({ type: 'changed' }));
    const records = new Records(folder, db, now);
    const models = new Models(this.settings, embedded, db, new Ledger(db, records, now));
    const vectors = new Vectors(db, { ...this.host, models, onProgress: () => notify({ type: 'vectors' }) });
    const openedAt = now();
    let cleared: Promise<void> | undefined;
    const afterCommit = async (): Promise<void> => {
      await refreshGeneratedPages(wiki);
      await refreshRouting(wiki);
      // Opening a folder writes nothing, so this waits for the first commit.
      cleared ??= removeOwnLeftovers(folder, openedAt).catch((error: unknown) => this.report(error));
      notify({ type: 'changed' });
    };
    const wiki: Wiki = {
      folder,
      db,
      indexer,
      records,
      writer: new Writer({ folder, db, indexer, records, now, afterCommit }),
      jobs: new JobQueue(db, (kind) => (input, job) => JOB_HANDLERS.get(kind)!(wiki, input, job), notify),
      models,
      search: new Search(db, vectors),
      extract,
      now,
      notify,
      listen: (listener) => void listeners.add(listener),
      approvals: this.approvals,
      preferences: this.host.preferences,
      call: (name, args, actor) => callOperation(name, args, { session: this, actor }),
    };
    const closing = new AbortController();
    const headStart = Promise.withResolvers<void>();
    setTimeout(headStart.resolve, db.one('SELECT 1 FROM documents LIMIT 1 OFFSET ?', LARGE_WIKI) ? HEAD_START_MS : 0);
    const scanned = wiki.writer
      .recover()
      .catch((error: unknown) => this.report(error))
      .then(() => headStart.promise)
      .then(() => indexer.scan())
      .then(() => assertWritable(folder))
      .catch((error: unknown) => this.report(error))
      .then(() => closing.signal.aborted || wiki.jobs.start())
      .catch((error: unknown) => this.report(error))
      .then(() => {
        if (closing.signal.aborted) return;
        wiki.listen(({ type }) => type === 'changed' && vectors.fill());
        vectors.fill();
        for (const start of SERVICES) start(wiki, closing.signal);
      })
      .catch((error: unknown) => this.report(error));
    this.opened = { wiki, scanned, closing, scanNow: headStart.resolve, cleared: async () => cleared };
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
    await this.opened?.wiki.indexer.scan(paths).catch((error: unknown) => this.report(error));
  }

  /** Lets a commit that has begun finish. A running job resumes when the wiki is next opened. */
  async close(): Promise<void> {
    if (!this.opened) return;
    const { wiki, scanned, scanNow, cleared, closing } = this.opened;
    scanNow();
    closing.abort();
    this.opened = undefined;
    await wiki.search.vectors.stop();
    await wiki.jobs.stop();
    await wiki.writer.idle();
    await wiki.indexer.stop();
    await scanned;
    await cleared();
    wiki.db.close();
  }

  private report(error: unknown): void {
    this.host.notify({ type: 'problem', ...failureOf(error) });
  }
}
