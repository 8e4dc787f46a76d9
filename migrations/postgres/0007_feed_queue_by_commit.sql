-- Only SQLite changes. The trigger here fires once for each statement, and stays.
SELECT 1;
