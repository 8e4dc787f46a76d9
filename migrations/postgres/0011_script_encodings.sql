ALTER TABLE scripts ADD COLUMN encoding TEXT NOT NULL DEFAULT 'UTF-8';
UPDATE scripts SET encoding = 'UTF-16LE' WHERE substr(source, 2, 1) = '\x00'::bytea;
UPDATE scripts SET encoding = 'UTF-16BE' WHERE substr(source, 1, 1) = '\x00'::bytea;
