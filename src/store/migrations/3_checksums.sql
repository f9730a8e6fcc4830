-- A row now says only what its own file does, and how runs rank against each other is worked out as they are read. So
-- `ranked` means that a run could be, and `category` is unused. Dropping a column would cost a first launch its memory.
DROP INDEX runs_by_category;
DROP INDEX runs_by_seed;

-- Of the row and of its file's length and date. A row that does not match it is made again from the file.
ALTER TABLE runs ADD COLUMN checksum INTEGER NOT NULL DEFAULT -1;

-- `discoveries` and `choices` are no longer written. They stay, to be copied to the journal of the profile.
