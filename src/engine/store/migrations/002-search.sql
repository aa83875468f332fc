-- How many terms each row of a text index holds. FTS5's own totals drift as rows are deleted, so BM25 uses these.
CREATE TABLE lengths (
  corpus TEXT NOT NULL,
  row INTEGER NOT NULL,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  length INTEGER NOT NULL,
  PRIMARY KEY (corpus, row)
) WITHOUT ROWID;
CREATE INDEX lengths_by_document ON lengths (document);

CREATE VIRTUAL TABLE document_instances USING fts5vocab (document_terms, instance);
CREATE VIRTUAL TABLE claim_instances USING fts5vocab (claim_terms, instance);
CREATE VIRTUAL TABLE passage_instances USING fts5vocab (passage_terms, instance);

-- Titles and aliases as running text would mention them: folded, and without a closing "(qualifier)".
CREATE TABLE subjects (
  key TEXT NOT NULL,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  PRIMARY KEY (key, document)
) WITHOUT ROWID;
CREATE INDEX subjects_by_document ON subjects (document);

-- `facet` is 'tag' or 'source'.
CREATE TABLE facets (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  facet TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (document, facet, value)
) WITHOUT ROWID;
CREATE INDEX facets_by_value ON facets (facet, value);

-- Vectors as signed bytes, by a hash of the model and the text, so that an edit or a rename embeds only what is new.
CREATE TABLE vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, hash TEXT NOT NULL UNIQUE, data BLOB NOT NULL);

-- `piece` is twice a passage's row, or twice a claim's row plus one.
CREATE TABLE embedded (
  piece INTEGER PRIMARY KEY,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  vector INTEGER NOT NULL
);
CREATE INDEX embedded_by_document ON embedded (document);
