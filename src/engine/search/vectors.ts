/** Fills in vectors behind keyword search, which never waits for them. */
import { type Failure, failureOf } from '../errors';
import type { Models } from '../models/models';
import type { Preferences } from '../models/settings';
import type { Database } from '../store/database';
import { hashText } from '../text/hash';
import { clipToTokens } from '../text/tokens';
import { type Embedder, type EmbeddingChoice, type LocalEmbedder, localEmbedder, remoteEmbedder } from './embedder';
import { quantised, VectorTable } from './vector-table';

export interface VectorParts {
  embedder: LocalEmbedder;
  preferences: Preferences;
  models: Models;
  onProgress: () => void;
}

export interface VectorStatus {
  choice: EmbeddingChoice;
  /** The share of the model that has arrived, while it downloads. */
  download?: number;
  embedded: number;
  total: number;
  failure?: Failure;
}

interface Piece {
  piece: number;
  document: number;
  text: string;
}

const CHOICE = 'embeddings';
const IDENTITY = 'embedded with';
const BATCH = 32;
const MAX_TOKENS = 450;
const QUERY_TIMEOUT_MS = 5000;
/** Vectors of text that is gone are kept up to this number, for the rename or undo that brings it back. */
const SPARE_VECTORS = 2000;

const piecesSql = (table: 'passages' | 'claims', condition: string): string =>
  `SELECT p.row * 2 + ${table === 'claims' ? 1 : 0} AS piece, p.document,
     d.title || char(10) || iif(p.section IN ('', d.title), '', p.section || char(10)) || p.text AS text
   FROM ${table} p CROSS JOIN documents d ON d.id = p.document WHERE NOT d.hidden AND ${condition}`;

export class Vectors {
  readonly table: VectorTable;
  private active?: Embedder;
  private run = new AbortController();
  private filling?: Promise<void>;
  private isStale = false;
  private isStopped = false;
  private download?: number;
  private failure?: Failure;

  constructor(
    private readonly db: Database,
    private readonly parts: VectorParts,
  ) {
    this.table = new VectorTable(db);
  }

  /** A server is chosen for one wiki, since its text goes there. The local model serves all that have no server. */
  async choose(choice: EmbeddingChoice): Promise<void> {
    this.run.abort();
    await this.idle();
    const isServer = choice.provider === 'openai-compatible';
    this.db.setState(CHOICE, isServer ? choice : undefined);
    if (!isServer) await this.parts.preferences.set(CHOICE, choice);
    if (choice.provider === 'none') await this.parts.embedder.remove();
    this.run = new AbortController();
    this.active = this.failure = undefined;
    this.fill();
    this.parts.onProgress();
  }

  async status(): Promise<VectorStatus> {
    const choice = await this.choice();
    const count = (sql: string): number => (choice.provider === 'none' ? 0 : this.db.value<number>(sql)!);
    return {
      choice,
      download: this.download,
      embedded: count('SELECT count(*) FROM embedded'),
      total: count(`SELECT count(*) FROM lengths WHERE corpus IN ('claim', 'passage')`),
      failure: this.failure,
    };
  }

  /** Embeds whatever has no vector yet. A failure shows in `status`, and the next change tries again. */
  fill(): void {
    this.isStale = true;
    if (this.isStopped) return;
    this.filling ??= this.fillWhileStale()
      .catch((error: unknown) => {
        if (!this.run.signal.aborted) this.failure = failureOf(error);
      })
      .finally(() => {
        this.filling = this.download = undefined;
        if (this.active || this.failure) this.parts.onProgress();
      });
  }

  async idle(): Promise<void> {
    while (this.filling) await this.filling;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.run.abort();
    await this.idle();
  }

  /** Undefined while there are no vectors to compare it with, and if the model fails or is slow. */
  async ofQuery(text: string): Promise<ArrayLike<number> | undefined> {
    const { active, run } = this;
    if (!active || this.download !== undefined || !this.db.one('SELECT 1 FROM embedded LIMIT 1')) return undefined;
    const late = Promise.withResolvers<never[]>();
    const timer = setTimeout(() => late.resolve([]), QUERY_TIMEOUT_MS);
    try {
      const [vector] = await Promise.race([active.embed([clipToTokens(text, MAX_TOKENS)], run.signal), late.promise]);
      return active === this.active ? vector : undefined;
    } catch (error) {
      if (!run.signal.aborted) this.failure = failureOf(error);
      this.parts.onProgress();
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  private async choice(): Promise<EmbeddingChoice> {
    const server = this.db.getState<EmbeddingChoice>(CHOICE);
    return server ?? (await this.parts.preferences.get<EmbeddingChoice>(CHOICE)) ?? { provider: 'none' };
  }

  private async activate(): Promise<Embedder | undefined> {
    const choice = await this.choice();
    const { embedder: local, models, onProgress } = this.parts;
    const onDownload = (fraction: number): void => {
      this.download = fraction < 1 ? fraction : undefined;
      onProgress();
    };
    const embedder =
      choice.provider === 'openai-compatible'
        ? remoteEmbedder(choice.baseUrl, choice.model, models)
        : choice.provider === 'local'
          ? localEmbedder(local, onDownload)
          : undefined;
    if (this.db.getState(IDENTITY) !== embedder?.identity) {
      this.db.run('DELETE FROM embedded');
      this.db.setState(IDENTITY, embedder?.identity);
      this.table.invalidate();
    }
    // The model loads now, and not on the first query.
    if (choice.provider === 'local') await embedder!.embed(['Ibid'], this.run.signal);
    return embedder;
  }

  private async fillWhileStale(): Promise<void> {
    while (this.isStale) {
      this.isStale = false;
      const embedder = (this.active ??= await this.activate());
      if (!embedder) return;
      for (const table of ['claims', 'passages'] as const) await this.fillTable(embedder, table);
      this.failure = undefined;
    }
    this.db.run(
      `DELETE FROM vectors WHERE id IN (SELECT id FROM vectors WHERE id NOT IN (SELECT vector FROM embedded)
       ORDER BY id DESC LIMIT -1 OFFSET ${SPARE_VECTORS})`,
    );
  }

  private async fillTable(embedder: Embedder, table: 'passages' | 'claims'): Promise<void> {
    const { db } = this;
    const waiting = `${piecesSql(table, 'p.row > ? AND piece NOT IN (SELECT e.piece FROM embedded e)')} ORDER BY p.row LIMIT ${BATCH}`;
    const hashOf = ({ text }: Piece): string => hashText(`${embedder.identity}\n${text}`);
    for (let batch = db.all<Piece>(waiting, 0); batch.length > 0; batch = db.all(waiting, batch.at(-1)!.piece >> 1)) {
      this.run.signal.throwIfAborted();
      const fresh = batch.filter((piece) => !db.one('SELECT 1 FROM vectors WHERE hash = ?', hashOf(piece)));
      const texts = fresh.map(({ text }) => clipToTokens(text, MAX_TOKENS));
      const vectors = texts.length > 0 ? await embedder.embed(texts, this.run.signal) : [];
      db.transaction(() => {
        for (const [index, piece] of fresh.entries())
          db.run('INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?)', hashOf(piece), quantised(vectors[index]!));
        // A file may have changed meanwhile, and its rows may now be another's.
        for (const piece of batch) {
          const current = db.one<Piece>(piecesSql(table, 'p.row = ?'), piece.piece >> 1);
          if (current?.text !== piece.text) continue;
          const values = [piece.piece, current.document, hashOf(piece)];
          db.run('INSERT OR REPLACE INTO embedded SELECT ?, ?, id FROM vectors WHERE hash = ?', ...values);
        }
      });
      this.table.invalidate();
      this.parts.onProgress();
    }
  }
}
