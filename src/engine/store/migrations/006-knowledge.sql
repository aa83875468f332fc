-- Decision records are found by their headings or their type, and annotations by their type.
CREATE INDEX passages_under_decisions ON passages (document, section) WHERE section LIKE 'decision%';
CREATE INDEX notes_by_type ON documents (type) WHERE kind = 'note';
