-- The terms that a document has held, in order. FTS5's own list is read whole for any range of it.
CREATE TABLE vocabulary (term TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO vocabulary SELECT term FROM document_vocabulary;

DROP TABLE claim_vocabulary;
DROP TABLE passage_vocabulary;
