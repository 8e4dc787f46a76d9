//! What PostgreSQL's log, and its other roles, get to see.

use sha2::{Digest, Sha256};

use crate::harness::*;

#[tokio::test]
#[ignore = "needs PostgreSQL's programs on the PATH"]
async fn a_commit_that_fails_leaves_nothing_about_people_in_the_databases_log() {
    let postgres = Postgres::start(None).await;
    postgres
        .database()
        .execute("ALTER ROLE tidelog SET log_parameter_max_length_on_error = -1")
        .await;
    let service = Service::start_on(postgres.database(), |_| ()).await;
    let [ada] = service.players().await;
    let (name, external_id) = ("Zebedee".to_owned(), "member4711".to_owned());
    let sign_up = CreatePlayerRequest { name, external_id, age: Some(113) };

    // As if another server had stored the same external id a moment earlier.
    let rival = "CREATE FUNCTION rival() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN INSERT INTO external_ids SELECT NEW.*; RETURN NULL; END';
        CREATE TRIGGER rival AFTER INSERT ON external_ids FOR EACH ROW EXECUTE FUNCTION rival();
        ALTER TABLE external_ids DROP CONSTRAINT external_ids_pkey";
    service.database.execute(rival).await;
    service.backend.call(sign_up.clone()).await.refused(ErrorReason::TryAgain);

    let refuse = "ALTER TABLE players ADD CONSTRAINT closed CHECK (false) NOT VALID;
                  ALTER TABLE credentials ADD CONSTRAINT shut CHECK (false) NOT VALID";
    service.database.execute(refuse).await;
    service.backend.call(sign_up).await.refused(ErrorReason::TryAgain);
    service.database.execute("ALTER TABLE players DROP CONSTRAINT closed").await;
    ada.call(RotateTokenRequest::default()).await.refused(ErrorReason::TryAgain);

    let log = postgres.log();
    assert!(log.contains("constraint \"closed\"") && log.contains("constraint \"shut\""), "{log}");
    let hash = hex::encode(Sha256::digest(ada.token.unwrap()));
    for secret in ["Zebedee", "member4711", "113)", "'113'", &hash[..16], "DETAIL"] {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

const DEFAULT_GRANTS: &str =
    "ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon;
    ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO anon;
    ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC";

/// Whether the tables and sequences on which others than their owner have a right are just these.
async fn grants_are(database: &Database, expected: &str) -> bool {
    let grants = "SELECT COALESCE(string_agg(DISTINCT grantee::regrole || ':' || relname, ' '), '') \
                  FROM pg_class, aclexplode(relacl) \
                  WHERE relnamespace = 'public'::regnamespace AND grantee <> relowner";
    database.holds(&format!("({grants}) = '{expected}'")).await
}

#[tokio::test]
#[ignore = "needs PostgreSQL's programs on the PATH"]
async fn only_grants_by_name_stay_on_new_copied_and_older_tables() {
    let postgres = Postgres::start(None).await;
    for statement in
        ["CREATE ROLE anon LOGIN PASSWORD 'anon'; CREATE ROLE reports", "CREATE DATABASE target"]
    {
        postgres.database().execute(statement).await;
    }
    let target = Database::at(postgres.database().url_with("dbname=target"));
    postgres.database().execute(DEFAULT_GRANTS).await;
    target.execute(DEFAULT_GRANTS).await;
    let mut service = Service::start_on(postgres.database(), |_| ()).await;
    assert!(grants_are(&service.database, "").await);
    succeeds(tidelog().args(["copy", "--from", &service.database.url, "--to", &target.url])).await;
    assert!(grants_are(&target, "").await);
    let mut psql = std::process::Command::new("psql");
    psql.arg(target.url_with("user=anon&password=anon"));
    fails_saying(psql.args(["-c", "SELECT run_script('{SELECT}', '{f}', '{0}', '{}')"]), "denied")
        .await;

    // `events` is as an earlier release left it, and `scripts` as a restore does.
    let later = "GRANT SELECT ON ratings TO anon; GRANT SELECT ON events TO reports;
        GRANT ALL ON events TO anon; COMMENT ON TABLE events IS NULL;
        ALTER TABLE scripts RENAME TO dumped; CREATE TABLE scripts (LIKE dumped INCLUDING ALL);
        DO $$ BEGIN EXECUTE format('COMMENT ON TABLE scripts IS %L', obj_description('dumped'::regclass)); END $$;
        DROP TABLE dumped; CREATE TABLE shop (); REVOKE ALL ON shop FROM PUBLIC";
    service.database.execute(later).await;
    service.restart().await;
    assert!(grants_are(&service.database, "anon:ratings anon:shop reports:events").await);

    // As a restore by another role leaves it, under a server that keeps running.
    let restored = "CREATE ROLE admin; CREATE ROLE visitor;
        ALTER DEFAULT PRIVILEGES FOR ROLE admin GRANT SELECT ON TABLES TO visitor;
        GRANT SELECT ON events TO visitor; COMMENT ON TABLE events IS NULL";
    service.database.execute(restored).await;
    let are_revoked =
        async || grants_are(&service.database, "anon:ratings anon:shop reports:events").await;
    eventually("the grant's end", are_revoked).await;
}
