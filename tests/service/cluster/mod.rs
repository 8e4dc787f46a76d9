//! Several servers on one PostgreSQL.

mod acting;
mod chaos;
mod club;
mod connecting;
mod costs;
mod crowds;
mod feed;
mod once;
mod outages;
mod phases;
mod privacy;
mod restores;
mod sharing;
mod tournaments;

use crate::harness::*;

/// The connections on which this database's servers listen for each other's hints.
const LISTENERS: &str = "pg_stat_activity WHERE datname = current_database() \
                         AND query LIKE 'LISTEN%' AND state = 'idle'";

/// Two servers in this process, on one database and one clock.
async fn pair_on(database: Database) -> (Service, Service) {
    let first = Service::start_on(database, |_| ()).await;
    let (same, clock) = (Database::at(&first.database.url), first.clock.clone());
    let second = Service::start_on(same, move |config| config.clock = clock.clone()).await;
    (first, second)
}

async fn pair() -> (Service, Service) {
    pair_on(Database::postgres().await).await
}

impl Client {
    /// The same player, calling the server that `other` calls.
    fn via(&self, other: &Client) -> Client {
        let mut client = other.with_token(self.token.as_ref().unwrap());
        client.id.clone_from(&self.id);
        client
    }
}

async fn await_listeners(database: &Database, count: usize) {
    let listening = format!("(SELECT COUNT(*) FROM {LISTENERS}) >= {count}");
    eventually("the listeners", async || database.holds(&listening).await).await;
}

/// Returns once they are gone.
async fn cut_listeners(database: &Database) {
    database.execute(&format!("SELECT pg_terminate_backend(pid, 60000) FROM {LISTENERS}")).await;
}

/// Whether a client should send the same request again: the server said so, or is gone.
fn is_transient(refusal: &Refusal) -> bool {
    matches!(refusal.reason, ErrorReason::TryAgain | ErrorReason::Unspecified)
}
