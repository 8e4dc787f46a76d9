-- Runs a commit's statements in one round trip, all or none. Returns false for a conflict, which
-- includes a guard that changes no row. Each statement finds its share of the values in $1.
--
-- PostgreSQL logs the text of a statement that fails, and the error's DETAIL, which quotes keys and
-- rows. So the values are parameters, and an error leaves here without its DETAIL.
CREATE FUNCTION run_script(statements TEXT[], are_guards BOOLEAN[], counts INT[], all_values TEXT[])
RETURNS BOOLEAN LANGUAGE plpgsql SET lock_timeout = '4s' AS $$
DECLARE
    used INT := 0;
    changed BIGINT;
BEGIN
    -- It runs with its caller's rights. Still, a gateway such as PostgREST must not offer it to
    -- visitors who can send no SQL of their own.
    IF NOT has_table_privilege('events', 'INSERT, DELETE') THEN
        RAISE insufficient_privilege USING MESSAGE = 'permission denied for table events';
    END IF;
    FOR n IN 1..cardinality(statements) LOOP
        EXECUTE statements[n] USING all_values[used + 1 : used + counts[n]];
        GET DIAGNOSTICS changed = ROW_COUNT;
        IF are_guards[n] AND changed = 0 THEN
            RAISE no_data_found;
        END IF;
        used := used + counts[n];
    END LOOP;
    RETURN true;
EXCEPTION
    WHEN no_data_found OR unique_violation OR foreign_key_violation THEN
        RETURN false;
    WHEN OTHERS THEN
        RAISE USING ERRCODE = SQLSTATE, MESSAGE = SQLERRM;
END $$;

-- Fails unless each game has the event that new ones are to follow. After a restore or a failover
-- it may lack that event, or have another in its place.
CREATE FUNCTION require_events(games BIGINT[], sequences BIGINT[], checksums BIGINT[])
RETURNS BOOLEAN LANGUAGE plpgsql STABLE AS $$
BEGIN
    FOR n IN 1..cardinality(games) LOOP
        PERFORM FROM events
        WHERE game = games[n] AND sequence = sequences[n] AND checksum = checksums[n];
        IF NOT FOUND THEN
            RAISE foreign_key_violation USING MESSAGE = 'a log lacks the event to be followed';
        END IF;
    END LOOP;
    RETURN true;
END $$;
