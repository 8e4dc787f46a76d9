-- A commit now queues its events for the feed itself, up to 256 in a row. SQLite's triggers fire
-- for each row, which cost as much as storing the event.
DROP TRIGGER queue_events;
