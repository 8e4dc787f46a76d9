-- Only PostgreSQL changes.
SELECT 1;
