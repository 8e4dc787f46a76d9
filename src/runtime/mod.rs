//! The service without its network: live games, the lobby, streams, accounts, timers and bots.
//!
//! Each module has a struct that owns its state and is handed the others that it needs. This file
//! only builds them. Every change to a game goes through [`live::Pipeline`].

mod accounts;
mod bots;
mod chat;
mod erasure;
mod feed;
mod game_calls;
mod heartbeat;
mod live;
mod lobby;
mod players;
mod presence;
mod presenter;
mod rules_runner;
mod stored_scripts;
mod streams;
mod support;
mod timers;
mod tournaments;
mod webhooks;

use std::{sync::Arc, time::Duration};

pub use accounts::{Caller, hash_subject, hash_token};
use futures_util::future::OptionFuture;
pub use stored_scripts::StoredScripts;
pub use streams::Watched;
pub use support::{
    Cache, Clock, Counted, Encoded, Shared, Signal, SystemClock, Tally, lock, share,
};
use tokio_util::sync::CancellationToken;
pub use webhooks::{Undelivered, WebhookMessage, WebhookReceiver};

use self::{
    accounts::{Identities, Profiles, Ratings, Sessions},
    bots::{BotThreads, BotTurns, Hints, Reviews},
    chat::{Chat, LiveChats},
    erasure::Erasure,
    feed::{FeedEvents, FeedOrder, FeedReaders, Retention},
    game_calls::{Actions, Arbiter, Reads},
    heartbeat::Heartbeat,
    live::{LiveGames, Logs, Notifier, Pipeline, Retries, Subscriber, Timekeeper},
    lobby::{Eligibility, Invitations, Lobby},
    players::Players,
    presence::{Attendance, Gossip, PresenceWatchers},
    presenter::Presenter,
    streams::{Inboxes, Peers, Replays, Views, Watchers},
    support::{Tasks, TimeSource},
    timers::{AbsentSeekers, Deadlines, DroppedBotTurns},
    tournaments::Tournaments,
    webhooks::{Dispatcher, Sender},
};
use crate::{
    custom::Catalog,
    limits::{DRAIN_TIMEOUT, Quotas},
    matches::Time,
    store::{Access, OpenError, Store},
};

pub struct Options {
    pub access: Access,
    pub catalog: Arc<Catalog>,
    pub cached_games: usize,
    pub cache_bytes: usize,
    pub clock: Arc<dyn Clock>,
    pub waiting_timeout: Duration,
    pub quotas: Quotas,
    pub feed_retention: Duration,
    pub webhooks: Option<Arc<dyn WebhookReceiver>>,
    /// The JWT issuer whose subjects are external ids.
    pub first_issuer: Option<String>,
    /// Whether clocks, bots and the feed go on by themselves.
    pub runs_timers: bool,
}

/// The modules that take calls. None of them can reach this struct.
pub struct Runtime {
    pub sessions: Arc<Sessions>,
    pub identities: Arc<Identities>,
    pub players: Players,
    pub lobby: Arc<Lobby>,
    pub actions: Actions,
    pub arbiter: Arbiter,
    pub reads: Reads,
    pub hints: Hints,
    pub reviews: Reviews,
    pub watchers: Arc<Watchers>,
    pub replays: Replays,
    pub inboxes: Arc<Inboxes>,
    pub chat: Arc<Chat>,
    pub presence: Arc<PresenceWatchers>,
    pub feed: FeedReaders,
    pub tournaments: Tournaments,
    pub erasure: Arc<Erasure>,
    pub heartbeat: Arc<Heartbeat>,
    lifecycle: Lifecycle,
}

/// What it takes to measure the runtime and to stop it.
struct Lifecycle {
    store: Arc<Store>,
    access: Access,
    time: TimeSource,
    tasks: Tasks,
    games: Arc<LiveGames>,
    bot_turns: Arc<BotTurns>,
    webhooks: Option<Arc<Dispatcher>>,
    /// The pipeline holds them only weakly.
    _subscribers: Vec<Arc<dyn Subscriber>>,
}

impl Runtime {
    pub async fn open(database: &str, options: Options) -> Result<Arc<Self>, OpenError> {
        let Options { access, catalog, cached_games, clock, waiting_timeout, quotas, .. } = options;
        let registry = catalog.registry();
        let store = &Arc::new(Store::open(database, access).await?);
        let upgrade = async {
            store.rebuild_index_rows(&registry).await?;
            if access == Access::ReadWrite { store.fold_names().await } else { Ok(()) }
        };
        upgrade.await.map_err(|error| OpenError::Unusable {
            database: "the database".into(),
            problem: format!("cannot be upgraded: {error}"),
        })?;
        let (time, tasks, registry) =
            (&TimeSource::new(clock), &Tasks::new(store.stalls()), &registry);

        let heartbeat = &Arc::new(Heartbeat::new(store, time));
        let sessions = &Arc::new(Sessions::new(store, time, tasks));
        let profiles = &Arc::new(Profiles::new(store, tasks));
        let identities =
            &Arc::new(Identities::new(store, sessions, profiles, options.first_issuer));
        let ratings = &Arc::new(Ratings::new(store));
        let presenter = &Arc::new(Presenter::new(registry, profiles, time));

        let logs = &Arc::new(Logs::new(store, registry, StoredScripts::new(store, &catalog)));
        if access == Access::ReadWrite {
            logs.scripts.keep_offered_scripts().await.map_err(|error| OpenError::Unusable {
                database: "the database".into(),
                problem: format!("cannot store the games' scripts: {error}"),
            })?;
        }
        let games = &Arc::new(LiveGames::new(store, logs, cached_games, options.cache_bytes));
        let retries = &Arc::new(Retries::new(store, games, logs));
        let timekeeper = Timekeeper::new(heartbeat, time, waiting_timeout.into(), access);
        let pipeline =
            &Arc::new(Pipeline::new(store, games, retries, timekeeper, profiles, ratings, tasks));

        let bot_threads = &Arc::new(BotThreads::default());
        let bot_turns = &Arc::new(BotTurns::new(pipeline, bot_threads, tasks));
        let views = &Arc::new(Views::new(presenter));
        let attendance = &Arc::new(Attendance::new(time, store.has_notifications()));
        let presence = &Arc::new(PresenceWatchers::new(games, attendance, time));
        let watchers =
            &Arc::new(Watchers::new(pipeline, games, logs, views, presenter, attendance));
        let inboxes = &Arc::new(Inboxes::new(store, registry, games, presenter));
        let feed = &Arc::new(FeedOrder::new(store, time));
        let feed_events = &Arc::new(FeedEvents::new(store, logs, presenter));
        let eligibility = &Arc::new(Eligibility::new(store, registry, profiles, quotas));
        let invitations = &Arc::new(Invitations::new(store, registry, pipeline));
        let notifier = &Notifier::start(store, tasks);
        let chats = &Arc::new(LiveChats::new(store, games, notifier));
        let gossip = &Arc::new(Gossip::new(store, attendance, &notifier.name));
        let tournaments = Tournaments::new(
            store,
            registry,
            pipeline,
            logs,
            notifier,
            profiles,
            ratings,
            eligibility,
            feed,
            time,
            tasks,
        );
        // Before anything runs that could commit, or that would have to be stopped if this fails.
        let sender = options.webhooks.map(|to| Sender::new(store, feed_events, to, time));
        let webhooks = sender.map(|sender| Dispatcher::start(store, feed, sender, time, tasks));
        let webhooks = OptionFuture::from(webhooks).await.transpose()?;
        let peers = Peers {
            store: store.clone(),
            notifier: notifier.clone(),
            games: games.clone(),
            tournaments: tournaments.live.clone(),
            watchers: watchers.clone(),
            inboxes: inboxes.clone(),
            chats: chats.clone(),
            presence: presence.clone(),
            gossip: gossip.clone(),
            feed: feed.clone(),
        };
        peers.start(tasks);
        let mut subscribers: Vec<Arc<dyn Subscriber>> = vec![
            inboxes.clone(),
            feed.clone(),
            notifier.clone(),
            chats.clone(),
            tournaments.director.clone(),
        ];
        subscribers.extend(options.runs_timers.then(|| bot_turns.clone() as _));
        pipeline.subscribe(&subscribers);

        if access == Access::ReadWrite {
            heartbeat.start(tasks).await;
        }
        if access == Access::ReadWrite && options.runs_timers {
            let waits_for_webhooks = webhooks.is_some();
            feed.start(Retention { span: options.feed_retention, waits_for_webhooks }, tasks);
            invitations.clone().withdraw_leftovers(tasks);
            Deadlines::start(
                store,
                pipeline,
                &tournaments.director,
                time,
                waiting_timeout.into(),
                tasks,
            );
            DroppedBotTurns::start(store, games, bot_turns, tasks);
            AbsentSeekers::start(store, pipeline, attendance, gossip, time, tasks);
        }
        sessions.start_checking_streams();

        Ok(Arc::new(Self {
            sessions: sessions.clone(),
            identities: identities.clone(),
            players: Players {
                store: store.clone(),
                profiles: profiles.clone(),
                sessions: sessions.clone(),
                identities: identities.clone(),
                invitations: invitations.clone(),
                time: time.clone(),
                tasks: tasks.clone(),
            },
            lobby: Arc::new(Lobby {
                store: store.clone(),
                registry: registry.clone(),
                catalog: catalog.clone(),
                pipeline: pipeline.clone(),
                games: games.clone(),
                logs: logs.clone(),
                retries: retries.clone(),
                ratings: ratings.clone(),
                eligibility: eligibility.clone(),
                presenter: presenter.clone(),
                tasks: tasks.clone(),
                pools: Default::default(),
            }),
            actions: Actions::new(pipeline, presenter),
            arbiter: Arbiter::new(pipeline, ratings, presenter, tasks),
            reads: Reads::new(registry, pipeline, logs, presenter),
            hints: Hints::new(pipeline, bot_threads),
            reviews: Reviews::new(registry, pipeline, logs, bot_threads),
            watchers: watchers.clone(),
            replays: Replays::new(pipeline, logs, views, presenter),
            inboxes: inboxes.clone(),
            feed: FeedReaders::new(store, feed, feed_events),
            chat: Arc::new(Chat {
                store: store.clone(),
                games: games.clone(),
                live: chats.clone(),
                profiles: profiles.clone(),
                time: time.clone(),
                tasks: tasks.clone(),
            }),
            presence: presence.clone(),
            erasure: Arc::new(Erasure {
                store: store.clone(),
                registry: registry.clone(),
                pipeline: pipeline.clone(),
                sessions: sessions.clone(),
                profiles: profiles.clone(),
                tournaments: tournaments.commands.clone(),
                chats: chats.clone(),
                tasks: tasks.clone(),
            }),
            tournaments,
            heartbeat: heartbeat.clone(),
            lifecycle: Lifecycle {
                store: store.clone(),
                access,
                time: time.clone(),
                tasks: tasks.clone(),
                games: games.clone(),
                bot_turns: bot_turns.clone(),
                webhooks,
                _subscribers: subscribers,
            },
        }))
    }

    pub fn now(&self) -> Time {
        self.lifecycle.time.now()
    }

    /// Sets the gauges. They are counted when asked for, so that no call pays for them.
    pub fn set_gauges(&self) {
        metrics::gauge!("tidelog_live_games").set(self.lifecycle.games.len() as f64);
        metrics::gauge!("tidelog_cache_bytes").set(self.lifecycle.games.bytes() as f64);
        metrics::gauge!("tidelog_watchers").set(self.watchers.count() as f64);
        metrics::gauge!("tidelog_bot_queue").set(self.lifecycle.bot_turns.games_waiting() as f64);
    }

    /// Cancelled once the server has begun to stop.
    pub fn closing(&self) -> &CancellationToken {
        self.lifecycle.tasks.closing()
    }

    /// Lets the commands that have begun finish, and closes the database.
    pub async fn close(&self) {
        let Lifecycle { store, access, tasks, webhooks, .. } = &self.lifecycle;
        let drain = async {
            tasks.stop().await;
            if *access == Access::ReadWrite {
                // The next start counts its outage from the last heartbeat, so write one now.
                let _ = self.heartbeat.beat().await;
            }
            if let Some(webhooks) = webhooks {
                let _ = webhooks.hand_over().await;
            }
            store.close().await;
        };
        if tokio::time::timeout(DRAIN_TIMEOUT, drain).await.is_err() {
            tracing::warn!("stopping without waiting any longer for the database");
        }
    }
}
