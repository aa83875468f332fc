-- Files in sources/ whose text could not be extracted. One is tried again when its stamp changes.
CREATE TABLE refused (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, reason TEXT NOT NULL);
