//! Opens a PostgreSQL database, and carries notifications between the servers that share it.

use std::{env, sync::Arc, time::Duration};

use sqlx::{
    Connection as _,
    postgres::{PgListener, PgPoolOptions},
};

use crate::{
    limits::DATABASE_TIMEOUT,
    store::{
        Access, OpenError, Store, StoreError,
        database::{
            postgres::{
                hosts::Hosts,
                readers::PgReaders,
                schema::{self, failed},
                url,
            },
            readers::Readers,
            sql::{Connection, Sql, in_time},
            target::Target,
            writer::Writer,
        },
    },
};

const LISTEN: &str = "LISTEN tidelog";
const NOTIFY: &str = "SELECT pg_notify('tidelog', ?)";
/// After so long without a notification, the listener checks that its connection is still there.
const SILENCE: Duration = Duration::from_secs(10);

pub fn is_url(database: &str) -> bool {
    ["postgres://", "postgresql://"].iter().any(|scheme| database.starts_with(scheme))
}

pub async fn open(url: &str, access: Access) -> Result<Store, OpenError> {
    let read = url::read(url, &|name| env::var(name).ok());
    let (mut hosts, warnings) = read.map_err(|problem| OpenError::Unusable {
        database: "the PostgreSQL URL".into(),
        problem,
    })?;
    for warning in warnings {
        tracing::warn!("in the PostgreSQL URL, {warning}");
    }
    hosts.is_for_server = access == Access::ReadWrite;
    let database = hosts.name();
    connect(hosts.into(), access).await.map_err(|problem| OpenError::Unusable { database, problem })
}

async fn connect(hosts: Arc<Hosts>, access: Access) -> Result<Store, String> {
    let mut connection = hosts.connect().await.map_err(failed)?;
    schema::prepare(&mut connection, access).await?;
    let writer = match access {
        Access::ReadOnly => connection.close().await.map(|()| None).map_err(failed)?,
        Access::ReadWrite | Access::EraseOnly | Access::CopyTarget => {
            let target = Target::Postgres(hosts.clone());
            Some(Writer::start(target, Connection::Postgres(connection), None))
        }
    };
    Ok(Store { readers: Readers::Postgres(PgReaders::new(hosts)), writer, lock: None })
}

/// What the other servers announce. Some may be lost, so they only ever speed things up.
pub struct Notifications(PgListener);

impl Notifications {
    /// `None` once the connection is lost.
    pub async fn next(&mut self) -> Option<String> {
        loop {
            match tokio::time::timeout(SILENCE, self.0.try_recv()).await {
                Ok(received) => return received.ok().flatten().map(|it| it.payload().into()),
                Err(_) => self.subscribe().await.ok()?,
            }
        }
    }

    async fn subscribe(&mut self) -> Result<(), StoreError> {
        in_time(async { Ok(sqlx::query(LISTEN).execute(&mut self.0).await.map(drop)?) }).await
    }
}

impl Store {
    pub fn has_notifications(&self) -> bool {
        matches!(self.readers, Readers::Postgres(_))
    }

    pub async fn listen(&self) -> Result<Notifications, StoreError> {
        let Readers::Postgres(readers) = &self.readers else {
            return Err(StoreError::Unavailable("it has no notifications".into()));
        };
        // A listener can only be made from a pool.
        let pool = PgPoolOptions::new().max_connections(1).acquire_timeout(DATABASE_TIMEOUT);
        let pool = pool.max_lifetime(None).idle_timeout(None);
        let pool = pool.connect_lazy_with(readers.hosts.current().clone());
        let mut notifications = Notifications(PgListener::connect_with(&pool).await?);
        notifications.0.eager_reconnect(false);
        notifications.subscribe().await.map(|()| notifications)
    }

    /// Outside any transaction, where NOTIFY would make all commits wait for each other.
    pub async fn announce(&self, payload: String) -> Result<(), StoreError> {
        self.rows(Sql::new(NOTIFY).bind(payload)).await.map(drop)
    }
}
