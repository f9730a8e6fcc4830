-- Older runs keep their category: these are the terms that they were played on.
ALTER TABLE runs ADD COLUMN heat INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN endless INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN apothecary TEXT NOT NULL DEFAULT 'journeyman';
ALTER TABLE runs ADD COLUMN party INTEGER NOT NULL DEFAULT 1;
