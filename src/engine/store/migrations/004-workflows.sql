-- This browser's workflow runs. They are never read from the folder, so a stranger's folder can start none.

CREATE TABLE runs (id TEXT PRIMARY KEY, status TEXT NOT NULL, data TEXT NOT NULL);
