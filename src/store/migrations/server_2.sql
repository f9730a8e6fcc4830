-- Bans, struck runs, cups, names that are held and the message of the day, each as in the journal.
CREATE TABLE rulings (number INTEGER PRIMARY KEY, ruling TEXT NOT NULL) STRICT;
