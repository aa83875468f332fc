-- What lint can tell from one file alone, noted when the file is indexed so that lint need not read it again.
CREATE TABLE flaws (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  rule TEXT NOT NULL,
  subject TEXT NOT NULL
);
CREATE INDEX flaws_by_document ON flaws (document);
