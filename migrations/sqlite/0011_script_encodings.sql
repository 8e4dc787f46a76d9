-- Release 0.2.0 also took scripts in UTF-16 without a byte order mark. Their bytes must stay, since
-- the version is their hash, so the encoding is noted beside them. A mark overrules it.
ALTER TABLE scripts ADD COLUMN encoding TEXT NOT NULL DEFAULT 'UTF-8';
UPDATE scripts SET encoding = 'UTF-16LE' WHERE substr(source, 2, 1) = x'00';
UPDATE scripts SET encoding = 'UTF-16BE' WHERE substr(source, 1, 1) = x'00';
