//! The pipeline on a real database, without the modules around it.

use std::sync::{Arc, Mutex};

use super::*;
use crate::{
    api::{self as pb, ErrorReason},
    games::samples::small_games,
    matches::{Draft, GameId, Millis, Occupant, PlayerId, Setup},
    registry::built_in,
    runtime::{
        accounts::{Profiles, Ratings},
        heartbeat::Heartbeat,
        support::{SystemClock, Tasks, TimeSource},
    },
    store::{Access, GameMetadata, RequestKey, Store},
};

/// For each commit: where the log ended before it, after it, and in what readers then saw.
#[derive(Default)]
struct Heard(Mutex<Vec<[Option<u32>; 3]>>);

impl Subscriber for Heard {
    fn committed(self: Arc<Self>, change: Change) {
        let seen = change.game.snapshot().ok().map(|snapshot| snapshot.state);
        let ends = [change.before, change.after, seen.as_deref()];
        self.0.lock().unwrap().push(ends.map(|state| state.map(|state| state.sequence())));
    }
}

fn logs(store: &Arc<Store>) -> Logs {
    Logs::new(store, &built_in(), crate::runtime::StoredScripts::new(store, &Arc::default()))
}

#[tokio::test]
async fn a_subscriber_hears_each_commit_once_and_nothing_of_refusals_or_retries() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tidelog.db");
    let store = &Arc::new(Store::open(file.to_str().unwrap(), Access::ReadWrite).await.unwrap());
    let (registry, time) = (&built_in(), &TimeSource::new(Arc::new(SystemClock)));
    let logs = &Arc::new(logs(store));
    let games = &Arc::new(LiveGames::new(store, logs, 10, usize::MAX));
    let (heartbeat, for_ever) = (Heartbeat::new(store, time), std::time::Duration::MAX);
    let pipeline = Arc::new(Pipeline::new(
        store,
        games,
        &Retries::new(store, games, logs).into(),
        Timekeeper::new(&heartbeat.into(), time, Millis::from(for_ever), Access::ReadWrite),
        &Profiles::new(store, &Tasks::new(store.stalls())).into(),
        &Ratings::new(store).into(),
        &Tasks::new(store.stalls()),
    ));
    let heard = Arc::new(Heard::default());
    let subscribers: [Arc<dyn Subscriber>; 1] = [heard.clone()];
    pipeline.subscribe(&subscribers);

    let (ada, ben) = (PlayerId::draw(), PlayerId::draw());
    let settings = pb::Settings { rules: Some(small_games().remove(0).0), ..Default::default() };
    let seats = vec![Occupant::Player(ada.clone()), Occupant::Player(ben)];
    let setup = Setup::new(registry, &ada, &settings, seats, Some(1)).unwrap();
    let draft = Draft::create(registry, setup, time.now()).unwrap();
    let created = pipeline.create(draft, GameMetadata::default(), &[]).await.ok().unwrap();
    let id = created.state.id();

    let key = RequestKey::new(&ada, "once", "Resign", &()).unwrap();
    let resign = |key| {
        let action = Action::Resign { player: ada.clone(), seat: None };
        pipeline.run(id, Command::by(&ada, action).keyed(key))
    };
    let first = resign(key).await.unwrap();
    assert_eq!(resign(key).await.unwrap().events, first.events);
    assert!(resign(None).await.is_err_and(|refusal| refusal.is(ErrorReason::WrongStatus)));
    pipeline.erase(id).await.ok().unwrap();

    let expected = [[None, Some(2), Some(2)], [Some(2), Some(4), Some(4)], [Some(4), None, None]];
    assert_eq!(*heard.0.lock().unwrap(), expected);
}

#[tokio::test]
async fn a_game_of_an_unknown_kind_lacks_its_rules_and_is_not_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tidelog.db");
    let store = Store::open(file.to_str().unwrap(), Access::ReadWrite).await.unwrap();
    let created = pb::event::Created::default().with_settings(Default::default());
    let event = pb::Event::default().with_sequence(1).with_created(created);
    let folded = logs(&store.into()).fold(&mut None, &GameId::draw(), &event);
    assert_eq!(folded.unwrap_err().reason(), ErrorReason::UnknownRules);
}
