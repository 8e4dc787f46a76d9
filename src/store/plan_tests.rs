//! Holds SQLite's query plans to indexes, so that no call slows down as games pile up. The server
//! never runs `ANALYZE`, so an empty database gets the same plans as a full one.

use std::{cell::RefCell, collections::BTreeMap};

use super::{
    Access, ChatCursor, DueGame, Filter, GameKey, Pool, RequestKey, Seeker, Sql, Store,
    TournamentKey,
};
use crate::{
    api::{self as pb, GameKind, game::Status},
    matches::{GameId, PlayerId, Time, TournamentId, Who, chat::Channel, rating::Ladder},
    tournaments::Entrant,
};

const KINDS: [GameKind; 2] = [GameKind::Battleship, GameKind::BlueLagoon];
const LEAPS: [&str; 4] =
    ["SCAN CONSTANT ROW", "SCAN leaps", "SCAN matching", "USE TEMP B-TREE FOR ORDER BY"];

thread_local! {
    static LAST_READ: RefCell<Option<Sql>> = const { RefCell::new(None) };
}

pub fn note(sql: &Sql) {
    LAST_READ.set(Some(sql.clone()));
}

async fn with_store(test: impl AsyncFnOnce(&Store)) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tidelog.db");
    test(&Store::open(file.to_str().unwrap(), Access::ReadWrite).await.unwrap()).await;
}

/// The steps of a read that touch a table or sort, each once.
async fn plan<T>(store: &Store, read: impl Future<Output = T>) -> Vec<String> {
    LAST_READ.take();
    read.await;
    let sql = Sql::new("EXPLAIN QUERY PLAN ").append(LAST_READ.take().expect("a read"));
    let mut steps = store.read(sql, |row| row.get::<String>(3)).await.unwrap();
    steps.retain(|step| ["SEARCH", "SCAN", "USE TEMP"].iter().any(|it| step.starts_with(it)));
    steps.sort();
    steps.dedup();
    steps
}

#[tokio::test]
async fn every_filter_reads_only_the_newest_of_each_filter_key() {
    let (ada, ben) = (PlayerId::draw(), PlayerId::draw());
    let allowed = [
        "SEARCH l USING PRIMARY KEY (tag=? AND shelf=? AND game<?)",
        "SEARCH o EXISTS USING COVERING INDEX listings_by_game (game=? AND tag=? AND shelf=?)",
        "SEARCH listings USING PRIMARY KEY (tag=? AND shelf=? AND game<?)",
        "SEARCH e USING PRIMARY KEY (game=?)",
        "SEARCH games USING INTEGER PRIMARY KEY (rowid=?)",
    ];
    with_store(async |store| {
        for caller in [Who::Anonymous, Who::Operator, Who::Player(ada)] {
            for choice in 0..128 {
                let has = |filter: u8| choice >> filter & 1 == 1;
                let label = has(0).then(|| ("room".into(), "1".into()));
                let filter = Filter {
                    labels: BTreeMap::from_iter(label),
                    kinds: KINDS[usize::from(has(1))..].into(),
                    custom_game: None,
                    status: has(2).then_some(Status::Playing),
                    player: has(3).then(|| ben.clone()),
                    tournament: None,
                    my_turn: has(4) && matches!(caller, Who::Player(_)),
                    creator: has(5).then(|| ben.clone()),
                    joinable: has(6) && !has(2) && !has(4),
                    caller: caller.clone(),
                };
                let mut steps = plan(store, store.list(&filter, GameKey(i64::MAX), 51)).await;
                // Several tags are joined by leaps, which find one page at most and then sort it.
                let needs_leaps = has(0) && has(3) || has(5) || filter.joinable;
                if needs_leaps {
                    steps.retain(|step| !LEAPS.contains(&step.as_str()));
                }
                let is_allowed = |step: &String| allowed.contains(&step.as_str());
                assert!(steps.iter().all(is_allowed) && steps.len() > 1, "{choice}: {steps:#?}");
                // Skipping rows for want of a second tag could read all of a player's games.
                let skips = steps.iter().any(|step| step.contains("EXISTS"));
                assert!(filter.my_turn || !skips, "{choice}: {steps:#?}");
            }
        }
    })
    .await;
}

#[tokio::test]
async fn every_other_read_goes_by_a_key() {
    let (id, key, ada) = (GameId::draw(), GameKey(1), PlayerId::draw());
    let request_key = RequestKey::new(&ada, "id", "MakeMove", &()).unwrap().unwrap();
    let pool = Pool::new(&pb::Settings::default(), 2);
    with_store(async |store| {
        let mut plans = String::new();
        macro_rules! explain {
            ($($read:ident $arguments:tt;)*) => {$(
                let steps = plan(store, store.$read $arguments).await;
                plans += &format!("{}\n    {}\n", stringify!($read), steps.join("\n    "));
            )*};
        }
        explain! {
            load(&id, 0);
            events(key, Default::default(), 0, 0);
            log_ends(&[key]);
            key_of(&id);
            receipt_in_game(key, request_key);
            receipt_for_game(&ada, request_key);
            unfinished_games(&ada, &KINDS);
            unfinished_games_of_each(std::slice::from_ref(&ada), &KINDS);
            all_unfinished_games(&ada, &KINDS);
            count_unfinished(&ada, &KINDS);
            count_invitations(&ada, &ada, &KINDS);
            waiting_games_by(&ada, &KINDS);
            overdue(Time(0), DueGame::START);
            waiting_since(Time(0), DueGame::START);
            bot_turns(key);
            any_clock_runs();
            pool_revision(pool);
            waiting_for(pool, &ada);
            seekers(key);
            came_by_search(&id, &ada);
            profile(&ada);
            first_credential(&ada);
            tokens(&ada);
            player_of_code(&[0; 32], Time(0));
            subject_of(&ada);
            players_named("a", false, None, 51);
            blocked_by(&ada);
            has_blocked(&ada, &ada);
            invitations(&ada, &ada, &KINDS);
            watching_seekers();
            waiting_on_ladder("fast", &KINDS);
            ladder("fast");
            ladders(1, 51);
            chat_counts(key, &ada, Channel::Seats);
            chat_changes(key, ChatCursor::after_revision(0));
            chat_revisions(&[key]);
            message(key, 1);
            receipt_in_chat(key, &ada, request_key);
            messages_by(&ada, (key, 0));
            credentials(&[[0; 32]]);
            holder_of("ada");
            player_of_subject(&[0; 32]);
            suspension_among(&[[0; 32]]);
            ratings(&ada);
            erased_rating(&id, &ada);
            precision_gains(&id);
            leaders(&Ladder::default(), (0.0, ""), 51);
            script("");
        }
        assert!(!plans.contains("SCAN"), "{plans}");
        insta::assert_snapshot!(plans);
    })
    .await;
}

#[tokio::test]
async fn no_read_of_tournaments_scans_a_table() {
    let (id, key, ada) = (TournamentId::draw(), TournamentKey(1), PlayerId::draw());
    with_store(async |store| {
        let list = async |caller| plan(store, store.list_tournaments(&caller, None, key, 51)).await;
        let plans = [
            plan(store, store.tournament_head(&id)).await,
            plan(store, store.due_tournaments(Time(0))).await,
            plan(store, store.names_of(&[Entrant::new(&ada)])).await,
            plan(store, store.absences(key)).await,
            plan(store, store.tournaments_of(&ada)).await,
            plan(store, store.count_tournaments(&ada)).await,
            plan(store, store.tournaments_with(&ada, key, 51)).await,
            plan(store, store.announcement(key, 1)).await,
            list(Who::Operator).await,
            list(Who::Player(ada.clone())).await,
        ];
        // These two are its own subqueries.
        let scans = |step: &String| {
            step.starts_with("SCAN") && !["SCAN newest", "SCAN own"].contains(&&**step)
        };
        assert!(
            plans.iter().all(|steps| !steps.is_empty() && !steps.iter().any(scans)),
            "{plans:#?}"
        );
    })
    .await;
}

#[tokio::test]
async fn a_search_reads_only_the_ratings_that_suit() {
    let seeker = Seeker { player: PlayerId::draw(), rating: 1500.0, gap: 50 };
    let pool = Pool::new(&pb::Settings::default(), 2);
    with_store(async |store| {
        let steps = plan(store, store.oldest_suitable(pool, KINDS[0], &seeker, GameKey(0))).await;
        // It scans only its own subqueries: the gaps in use, and a few candidates.
        insta::assert_snapshot!(steps.join("\n"));
    })
    .await;
}
