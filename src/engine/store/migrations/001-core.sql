-- Caches of the folder's files.

CREATE TABLE documents (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  -- 'page' holds claims, 'note' is any other Markdown, 'source' is extracted text.
  kind TEXT NOT NULL,
  -- Differs whenever the file must be read again.
  stamp TEXT NOT NULL,
  title TEXT NOT NULL,
  type TEXT,
  status TEXT,
  -- Archived, withheld or staged: absent from the text indexes.
  hidden INTEGER NOT NULL,
  summary TEXT NOT NULL,
  frontmatter TEXT NOT NULL,
  -- Why the frontmatter could not be read.
  problem TEXT,
  -- index.md, log.md and their kin, which describe the wiki and are not counted among its pages.
  is_reserved INTEGER NOT NULL
);
CREATE INDEX documents_by_kind ON documents (kind, title COLLATE NOCASE);

-- `link` is how links find the document, lowest rank first. `key` is how topics find a page.
CREATE TABLE names (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  name TEXT NOT NULL,
  link TEXT NOT NULL,
  key TEXT,
  rank INTEGER NOT NULL
);
CREATE INDEX names_by_document ON names (document);
CREATE INDEX names_by_link ON names (link, rank);
CREATE INDEX names_by_key ON names (key, rank) WHERE key IS NOT NULL;

CREATE TABLE links (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  link TEXT NOT NULL,
  PRIMARY KEY (document, link)
) WITHOUT ROWID;
CREATE INDEX links_by_link ON links (link);

CREATE TABLE claims (
  row INTEGER PRIMARY KEY,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  id TEXT NOT NULL,
  text TEXT NOT NULL,
  -- The Markdown without wikilinks: what is compared with the text that Ibid wrote.
  wording TEXT NOT NULL,
  section TEXT NOT NULL,
  -- The offset of its paragraph, shared by its neighbours.
  paragraph INTEGER NOT NULL,
  is_block INTEGER NOT NULL
);
CREATE INDEX claims_by_document ON claims (document);
CREATE INDEX claims_by_id ON claims (id);

CREATE TABLE evidence (
  claim INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
  label TEXT NOT NULL,
  source TEXT NOT NULL,
  quote TEXT NOT NULL,
  name TEXT NOT NULL,
  fragment TEXT NOT NULL,
  first_line INTEGER NOT NULL,
  last_line INTEGER NOT NULL,
  version TEXT NOT NULL
);
CREATE INDEX evidence_by_claim ON evidence (claim);
CREATE INDEX evidence_by_source ON evidence (source);

-- Text that is not a claim, in pieces of a few sentences. `start` is an offset in the file or extracted text.
CREATE TABLE passages (
  row INTEGER PRIMARY KEY,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  section TEXT NOT NULL,
  start INTEGER NOT NULL,
  text TEXT NOT NULL,
  -- The same words as they are written, where markup makes that differ.
  markdown TEXT
);
CREATE INDEX passages_by_document ON passages (document);

-- These hold the analyser's terms, so the tokenizer only splits at spaces.
CREATE VIRTUAL TABLE document_terms USING fts5 (title, body, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE claim_terms USING fts5 (title, body, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE passage_terms USING fts5 (title, body, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE document_vocabulary USING fts5vocab (document_terms, row);
CREATE VIRTUAL TABLE claim_vocabulary USING fts5vocab (claim_terms, row);
CREATE VIRTUAL TABLE passage_vocabulary USING fts5vocab (passage_terms, row);

-- Files under sources/, and sources kept elsewhere in the folder. `hash` is filled in for kept sources only.
CREATE TABLE originals (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT);

-- Caches of .ibid/.

CREATE TABLE changes (
  id TEXT PRIMARY KEY,
  at TEXT NOT NULL,
  actor TEXT NOT NULL,
  reason TEXT NOT NULL,
  undoes TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE edits (change TEXT NOT NULL REFERENCES changes ON DELETE CASCADE, path TEXT NOT NULL);
CREATE INDEX edits_by_change ON edits (change);
CREATE INDEX edits_by_path ON edits (path);

CREATE TABLE events (
  change TEXT NOT NULL REFERENCES changes ON DELETE CASCADE,
  -- Sorts all events in the order they happened.
  position TEXT NOT NULL,
  type TEXT NOT NULL,
  claim TEXT,
  page TEXT,
  source TEXT,
  data TEXT NOT NULL
);
CREATE INDEX events_by_change ON events (change);
CREATE INDEX events_by_claim ON events (claim, type) WHERE claim IS NOT NULL;
CREATE INDEX events_by_page ON events (page, type) WHERE page IS NOT NULL;
CREATE INDEX events_by_type ON events (type, source);

-- The events that are in effect.
CREATE VIEW live_events AS
SELECT events.*, changes.at, changes.actor FROM events JOIN changes ON changes.id = events.change WHERE NOT changes.undone;

CREATE TABLE records (id TEXT PRIMARY KEY, kind TEXT NOT NULL, at TEXT NOT NULL, data TEXT NOT NULL);
CREATE INDEX records_by_kind ON records (kind, at);

-- Files under .ibid/ that could not be read.
CREATE TABLE unreadable (path TEXT PRIMARY KEY, problem TEXT NOT NULL);

-- This browser's own state. It is never read from the folder, so a stranger's folder can start nothing.

CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  title TEXT NOT NULL,
  input TEXT NOT NULL,
  state TEXT NOT NULL,
  failure TEXT
);

CREATE TABLE replies (key TEXT PRIMARY KEY, text TEXT NOT NULL);

CREATE TABLE calls (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at TEXT NOT NULL,
  purpose TEXT NOT NULL,
  model TEXT NOT NULL,
  input_tokens INTEGER NOT NULL,
  output_tokens INTEGER NOT NULL,
  -- Null where the price is unknown.
  dollars REAL,
  -- Whether a file under .ibid/records/ holds it yet.
  recorded INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX calls_by_time ON calls (at);
