//! The URLs, schemas, roles and encodings that a PostgreSQL database comes with.

use std::net::TcpListener;

use sqlx::postgres::PgConnectOptions;

use crate::harness::*;

/// Starts a server, signs up, and returns what the server logged.
async fn works(url: &str) -> String {
    let (server, anyone) = Process::serving(&mut serve(&Database::at(url))).await;
    anyone.sign_up("Ada").await.create(duel(), &[]).await.unwrap();
    server.stderr()
}

async fn fails(url: &str, words: &str) {
    fails_saying(&mut serve(&Database::at(url)), words).await;
}

fn port_of(database: &Database) -> u16 {
    database.url.parse::<PgConnectOptions>().unwrap().get_port()
}

#[tokio::test]
#[ignore = "needs openssl, and PostgreSQL's programs on the PATH"]
async fn certificates_are_checked_when_libpq_would_check_them() {
    let (ours, other) = (Certificates::new().await, Certificates::new().await);
    let postgres = Postgres::start(Some(&ours)).await;
    let with = |query: &str| postgres.database().url_with(query);
    let require = |root: &str| with(&format!("sslmode=require&sslrootcert={root}"));

    works(&with("sslmode=allow")).await;
    assert!(works(&with("sslmode=require&keepalives=1")).await.contains("keepalives"));
    works(&require(&ours.authority)).await;
    fails(&require(&other.authority), "certificate").await;
    fails(&with("sslmode=require&channel_binding=require"), "channel_binding").await;

    // The certificate is for 127.0.0.1 and no name.
    let misnamed = "&host=localhost&hostaddr=127.0.0.1";
    fails(&(require(&ours.authority) + misnamed), "host=NAME&hostaddr=ADDRESS").await;
    let system = with("sslrootcert=system");
    let trusting = |url: &str, authority: &str| {
        let mut command = serve(&Database::at(url));
        command.env("SSL_CERT_FILE", authority).env_remove("SSL_CERT_DIR");
        command
    };
    Process::serving(&mut trusting(&system, &ours.authority)).await;
    fails_saying(&mut trusting(&system, &other.authority), "certificate").await;
    fails_saying(&mut trusting(&(system + misnamed), &ours.authority), "certificate").await;
    // As if anybody had got a certificate from a public authority, for a name of their own.
    let verify_ca = with(&format!("sslmode=verify-ca&sslrootcert={}{misnamed}", other.authority));
    fails_saying(&mut trusting(&verify_ca, &ours.authority), "not valid for name").await;
}

#[tokio::test]
#[ignore = "needs openssl, and PostgreSQL's programs on the PATH"]
async fn a_certificate_that_cannot_be_used_is_refused_with_a_remedy() {
    for (options, remedy) in [
        ("-x509v1 -config /dev/null", "version 3"),
        ("-addext basicConstraints=CA:TRUE", "CA:FALSE"),
    ] {
        let options = format!("-subj /CN=server -keyout key.pem -out chain.pem {options}");
        let certificates = Certificates::made_by(&options).await;
        let postgres = Postgres::start(Some(&certificates)).await;
        let trusting_it = format!("sslmode=verify-full&sslrootcert={}", certificates.chain);
        fails(&postgres.database().url_with(&trusting_it), remedy).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_url_may_turn_the_cache_of_statements_off_and_have_an_at_sign_in_a_value() {
    let database = Database::postgres().await;
    let proxy = Proxy::start(&database, 0).await;
    works(&proxy.database().url_with("statement-cache-capacity=0&application_name=ada@host")).await;
    let sent = |words| proxy.trips().iter().any(|trip| trip.holds(words));
    // That is how sqlx names a statement that it keeps.
    assert!(sent("ada@host") && !sent("sqlx_s_"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL's programs on the PATH"]
async fn of_several_hosts_the_one_that_takes_writes_is_used_also_after_a_failover() {
    let (first, second) = tokio::join!(Postgres::start(None), Postgres::start(None));
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let ports = [port_of(&first.database()), port_of(&second.database())];
    let ports = [silent.local_addr().unwrap().port(), ports[0], ports[1]];
    let hosts = ports.map(|port| format!("127.0.0.1:{port}")).join(",");
    let url = format!("postgres://tidelog:{}@{hosts}/postgres", Postgres::PASSWORD);
    works(&first.database().url).await;
    let read_only = "ALTER DATABASE postgres SET default_transaction_read_only = on";
    first.database().execute(read_only).await;
    fails(&first.database().url_with("target_session_attrs=read-write"), "read-only").await;

    let service = Service::start_on(Database::at(url), |_| ()).await;
    service.anyone.sign_up("Ben").await;
    assert!(second.database().holds("EXISTS (SELECT FROM players WHERE name = 'Ben')").await);

    second.crash().await;
    let promote = "BEGIN READ WRITE; ALTER DATABASE postgres RESET ALL; COMMIT";
    first.database().execute(promote).await;
    let cleo = CreatePlayerRequest { name: "Cleo".into(), ..default() };
    let token = service.anyone.insist(cleo).await.unwrap().token;
    assert_eq!(service.anyone.with_token(&token).player("").await.unwrap().name, "Cleo");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_schema_of_its_own_lets_tidelog_share_a_database() {
    let database = Database::postgres().await;
    database.execute("CREATE TABLE players (shirt INT)").await;
    let own = "options=-csearch_path%3Dtidelog";
    fails(&database.url, own).await;
    for _ in 0..2 {
        works(&database.url_with(own)).await;
    }
    let apart = "(SELECT COUNT(*) FROM tidelog.players) = 2 \
                 AND NOT EXISTS (SELECT FROM public.players)";
    assert!(database.holds(apart).await);
    let said = succeeds(&mut verify(&Database::at(database.url_with(own)))).await;
    assert!(said.contains("2 games verified"), "{said}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL's programs on the PATH"]
async fn a_role_that_cannot_create_tables_serves_a_current_schema() {
    let postgres = Postgres::start(None).await;
    let owner = postgres.database();
    let role = "CREATE ROLE app LOGIN PASSWORD 'app'; REVOKE CREATE ON SCHEMA public FROM PUBLIC";
    owner.execute(role).await;
    let app = owner.url_with("user=app&password=app");
    fails(&app, "start once as its owner").await;
    works(&owner.url).await;
    let grant = "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app";
    owner.execute(grant).await;
    works(&app).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL's programs on the PATH"]
async fn a_new_database_must_hold_every_name_and_an_old_one_still_opens() {
    let postgres = Postgres::start(None).await;
    let owner = postgres.database();
    for (name, encoding) in [("latin", "LATIN1"), ("raw", "SQL_ASCII"), ("old", "UTF8")] {
        let create = format!("CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0");
        owner.execute(&create).await;
    }
    fails(&owner.url_with("dbname=latin"), "LATIN1").await;
    let service = Service::start_on(Database::at(owner.url_with("dbname=raw")), |_| ()).await;
    assert_eq!(service.anyone.sign_up("雪").await.player("").await.unwrap().name, "雪");

    // As release 0.1.0 would have left it. All its text is ASCII, so only the label changes.
    let old = owner.url_with("dbname=old");
    works(&old).await;
    let relabel = "UPDATE pg_database SET encoding = pg_char_to_encoding('LATIN1') \
                   WHERE datname = 'old'";
    owner.execute(relabel).await;
    let (server, anyone) = Process::serving(&mut serve(&Database::at(old))).await;
    let unstorable = anyone.call(CreatePlayerRequest { name: "雪".into(), ..default() });
    let (unstorable, zoe) = tokio::join!(unstorable, anyone.sign_up("Zoë"));
    unstorable.refused(ErrorReason::InvalidField).saying("encoding");
    assert_eq!(zoe.player("").await.unwrap().name, "Zoë");
    assert!(server.stderr().contains("LATIN1"));
}
