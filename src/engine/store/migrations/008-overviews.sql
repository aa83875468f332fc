-- Counts and filters read these, and not the documents, whose rows are wide.
CREATE INDEX documents_by_status ON documents (status, kind, is_reserved, hidden);
CREATE INDEX documents_by_type ON documents (type, hidden);
CREATE INDEX hidden_documents ON documents (hidden) WHERE hidden;

-- A stamp is "size:time".
CREATE INDEX documents_by_time ON documents (CAST(substr(stamp, instr(stamp, ':') + 1) AS INTEGER))
WHERE kind != 'source' AND NOT is_reserved AND NOT hidden;

CREATE INDEX originals_by_hash ON originals (hash);
