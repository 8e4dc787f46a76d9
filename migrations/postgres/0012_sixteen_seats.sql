-- A player's seats take sixteen bits, so the two marks above them move up by eight: 65536 is the
-- creator, and 131072 a player whom an unfinished game goes on without.
UPDATE listings SET seats = (seats & 255) | ((seats & 768) << 8) WHERE seats >= 256;
