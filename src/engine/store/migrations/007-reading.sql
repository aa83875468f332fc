-- The navigation reads a window of this order as it scrolls.
CREATE INDEX documents_listed ON documents (kind DESC, title COLLATE NOCASE) WHERE kind != 'source' AND NOT is_reserved;
