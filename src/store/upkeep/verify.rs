//! Plays every log through the rules, and holds the derived tables to the result.

use std::{
    collections::HashMap,
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
};

use prost::Message;

use super::{verify_feed::check_feed, verify_tournaments::check_tournaments};
use crate::{
    api as pb,
    matches::{Match, PackedEvent, Registry, record::audit},
    store::{
        GameKey, Store, StoreError,
        alarms::Alarm,
        database::sql::{Connection, Row, Sql, Value},
        index_rows::{IndexRows, changes_index_rows},
        ladders::{SELECT_LADDERS, read_ladder},
        log::{EVENT_COLUMNS, EventRow, to_move_bits},
        players::ladder_key,
    },
};

/// Games that are read together, in a snapshot short enough not to hold up checkpoints.
const PAGE: u32 = 64;

/// What is wrong, and a query for the rows of which it is true.
const STRAYS: [(&str, &str); 20] = [
    (
        "webhooks that would never be sent",
        "webhook_events e WHERE NOT EXISTS (SELECT 1 FROM webhook_games g WHERE g.game = e.game)",
    ),
    ("events of no game", "events WHERE NOT EXISTS (SELECT 1 FROM games WHERE key = game)"),
    ("listings of no game", "listings WHERE NOT EXISTS (SELECT 1 FROM games WHERE key = game)"),
    ("alarms of no game", "alarms WHERE NOT EXISTS (SELECT 1 FROM games WHERE key = game)"),
    (
        "seekers in no waiting game",
        "seekers WHERE NOT EXISTS (SELECT 1 FROM games WHERE key = game AND status = 1)",
    ),
    (
        "erased players' ratings kept for no running game",
        "erased_ratings WHERE NOT EXISTS (SELECT 1 FROM games WHERE key = game AND status = 2)",
    ),
    ("ratings of no player", "ratings WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)"),
    (
        "credentials of no player",
        "credentials WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)",
    ),
    (
        "players with no credential",
        "players WHERE NOT EXISTS (SELECT 1 FROM credentials WHERE player = id AND pending <> 1)",
    ),
    (
        "rotated tokens that replace none",
        "credentials c WHERE pending = 1 AND NOT EXISTS \
         (SELECT 1 FROM credentials o WHERE o.hash = c.replaces AND o.player = c.player)",
    ),
    (
        "sign-in codes of no player",
        "sign_in_codes WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)",
    ),
    (
        "blocks by or of no player",
        "blocks WHERE (SELECT COUNT(*) FROM players WHERE id IN (player, blocked)) < 2",
    ),
    (
        "messages of no game, or ahead of its chat",
        "messages WHERE NOT EXISTS (SELECT 1 FROM games WHERE key = game AND chat_revision >= changed)",
    ),
    (
        "messages that streams would take for erased, or not",
        "messages WHERE (body IS NULL) <> (changed > number)",
    ),
    (
        "messages of no player",
        "messages WHERE (player <> '' OR body IS NOT NULL) \
         AND NOT EXISTS (SELECT 1 FROM players WHERE id = player)",
    ),
    (
        "ratings on no ladder",
        "ratings WHERE ladder <> '' AND NOT EXISTS (SELECT 1 FROM ladders WHERE name = ladder)",
    ),
    (
        "external ids of no player",
        "external_ids WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)",
    ),
    (
        "subjects that stand for two players",
        "external_ids e JOIN credentials c ON hash = subject WHERE c.player <> e.player",
    ),
    (
        "entrants filed under another status than their tournament's",
        "entrants e WHERE NOT EXISTS \
         (SELECT 1 FROM tournaments t WHERE key = tournament AND t.status = e.status)",
    ),
    (
        "pairings of no tournament",
        "pairings WHERE NOT EXISTS (SELECT 1 FROM tournaments WHERE key = tournament)",
    ),
];

/// Something that is wrong with a database. It may quote a running game's secrets.
#[derive(Debug)]
pub struct Damage {
    /// The id as it is stored. `None` where the damage belongs to no game.
    pub game: Option<String>,
    pub problem: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.game {
            Some(id) => write!(f, "game {id}: {}", self.problem),
            None => write!(f, "database: {}", self.problem),
        }
    }
}

impl Store {
    pub async fn count_games(&self) -> Result<u64, StoreError> {
        self.connect().await?.count(Sql::new("games")).await
    }

    /// Calls `report` with the verdict on each game, and then with any damage outside the games.
    /// Servers may go on writing meanwhile.
    pub async fn verify(
        &self,
        games: &Registry,
        mut report: impl FnMut(Result<(), Damage>),
    ) -> Result<(), StoreError> {
        let mut from = self.connect().await?;
        let mut next = Some(i64::MIN);
        while let Some(first) = next {
            from.begin_snapshot().await?;
            next = verify_page(&mut from, games, first, &mut report).await?;
            from.execute(Sql::new("ROLLBACK")).await?;
        }
        let problems = match check_whole(&mut from).await {
            Err(StoreError::Damaged(problem)) => vec![problem],
            checked => checked?,
        };
        problems.into_iter().for_each(|problem| report(Err(Damage { game: None, problem })));
        from.close().await
    }
}

/// Returns the key at which the next page begins.
async fn verify_page(
    from: &mut Connection,
    games: &Registry,
    first: i64,
    report: &mut impl FnMut(Result<(), Damage>),
) -> Result<Option<i64>, StoreError> {
    let sql = "SELECT key, id, status, created, summary, names, pool, annulled FROM games \
               WHERE key >= ? ORDER BY key LIMIT ?";
    let page = from.fetch(Sql::new(sql).bind(first).bind(PAGE)).await?;
    let Some(last) = page.last().map(|game| game.get(0)).transpose()? else { return Ok(None) };
    let mut together = match Stored::read(from, first, last).await {
        // Reading each game alone then finds those that a broken page of the file belongs to.
        Err(StoreError::Damaged(_)) => None,
        read => Some(read?),
    };
    for game in &page {
        let key = game.get(0)?;
        let verdict = async {
            let stored = match &mut together {
                Some(together) => together.remove(&key),
                None => Stored::read(from, key, key).await?.remove(&key),
            };
            let state = stored.unwrap_or_default().check(games, game)?;
            check_ratings(from, &state, game.get::<i64>(7)? != 0).await
        };
        report(match verdict.await {
            Ok(()) => Ok(()),
            Err(StoreError::Damaged(problem)) => {
                let id = game.get(1).unwrap_or_else(|_| format!("with the key {key}"));
                Err(Damage { game: Some(id), problem })
            }
            Err(error) => return Err(error),
        });
    }
    Ok(last.checked_add(1))
}

fn ensure(holds: bool, otherwise: impl Into<String>) -> Result<(), StoreError> {
    if holds { Ok(()) } else { Err(StoreError::Damaged(otherwise.into())) }
}

/// One game's rows in the other tables.
#[derive(Default)]
struct Stored {
    events: Vec<Row>,
    listings: Vec<Row>,
    seekers: Vec<Row>,
    alarm: Option<Row>,
}

impl Stored {
    async fn read(
        from: &mut Connection,
        first: i64,
        last: i64,
    ) -> Result<HashMap<i64, Self>, StoreError> {
        let range = |select: Sql, order| {
            select.push(" WHERE game BETWEEN ? AND ? ORDER BY ").push(order).bind(first).bind(last)
        };
        let mut games = HashMap::<i64, Self>::new();
        let events = Sql::new("SELECT ").push(EVENT_COLUMNS).push(", game FROM events");
        for row in from.fetch(range(events, "game, sequence")).await? {
            games.entry(row.get(7)?).or_default().events.push(row);
        }
        let listings = Sql::new("SELECT tag, shelf, game, seats FROM listings");
        for row in from.fetch(range(listings, "game, tag")).await? {
            games.entry(row.get(2)?).or_default().listings.push(row);
        }
        let seekers = Sql::new("SELECT game, player, pool FROM seekers");
        for row in from.fetch(range(seekers, "game, player")).await? {
            games.entry(row.get(0)?).or_default().seekers.push(row);
        }
        let alarms = Sql::new("SELECT game, deadline, bot_turn FROM alarms");
        for row in from.fetch(range(alarms, "game")).await? {
            let game = games.entry(row.get(0)?).or_default();
            game.alarm = Some(row);
        }
        Ok(games)
    }

    fn check(self, games: &Registry, game: &Row) -> Result<Match, StoreError> {
        let (key, id, log) = (GameKey(game.get(0)?), game.game_id(1)?, self.log()?);
        let play = |log: &[PackedEvent]| {
            let played = catch_unwind(AssertUnwindSafe(|| audit(games, id.clone(), log)));
            let played = played.map(|audited| audited.map_err(|bad| bad.to_string()));
            played.unwrap_or(Err("the rules cannot take it in".into())).map_err(StoreError::Damaged)
        };
        let state = play(&log)?;
        ensure(state.is_between_commands(), "its last events are missing")?;

        let summary = pb::Game::decode(game.get::<&[u8]>(4)?).unwrap_or_default();
        let as_of = summary.sequence as usize;
        ensure(as_of <= log.len(), "its last events are missing")?;
        let is_recent = as_of > 0 && !log[as_of..].iter().any(|it| changes_index_rows(&it.build()));
        ensure(is_recent, "its summary is out of date")?;
        let then =
            if as_of == log.len() { state.summary() } else { play(&log[..as_of])?.summary() };
        ensure(summary == then, "its summary is not what its log says")?;
        ensure(game.get::<i64>(2)? == state.status() as i64, "its status is not its log's")?;
        ensure(game.get::<i64>(3)? == state.create_time().0, "its creation time is not its log's")?;
        let names = game.get::<Option<&[u8]>>(5)?.map(pb::GameRecord::decode);
        ensure(names.transpose().is_ok(), "its names cannot be decoded")?;

        self.check_index_rows(key, game.get(6)?, &state).map(|()| state)
    }

    fn log(&self) -> Result<Vec<PackedEvent>, StoreError> {
        let read = |(place, row): (u32, &Row)| {
            let (packed, _) = EventRow::read(row)?;
            let undecodable = |_| StoreError::Damaged(format!("event {place} cannot be decoded"));
            let event = pb::Event::decode(&**packed.protobuf()).map_err(undecodable)?;
            let is_in_place = row.get::<i64>(0)? == i64::from(place) && event.sequence == place;
            ensure(is_in_place, format!("event {place} is missing"))?;
            let agrees = row.get::<i64>(2)? == to_move_bits(&event.seats_to_move);
            ensure(agrees, format!("event {place} is filed with the wrong seats to move"))?;
            Ok(packed)
        };
        (1..).zip(&self.events).map(read).collect()
    }

    fn check_index_rows(
        &self,
        key: GameKey,
        pool: Option<&[u8]>,
        state: &Match,
    ) -> Result<(), StoreError> {
        let int = |row: &Row, column| row.get(column).map(Value::Int);
        let listing =
            |row: &Row| Ok([Value::Text(row.get(0)?), int(row, 1)?, int(row, 2)?, int(row, 3)?]);
        let listings = self.listings.iter().map(listing).collect::<Result<Vec<_>, StoreError>>()?;
        let index = IndexRows::of(state);
        ensure(index.listing_rows(key).eq(listings), "its listings are not what its log says")?;

        let seekers = self.seekers.iter().map(|row| Ok((row.get(1)?, row.get(2)?)));
        let seekers = seekers.collect::<Result<Vec<(&str, Option<&[u8]>)>, StoreError>>()?;
        let picked_from = pool.filter(|_| !index.has_invitation);
        let seated = index.seekers.iter().filter(|_| pool.is_some());
        let agrees = seated.map(|player| (player.as_str(), picked_from)).eq(seekers);
        ensure(agrees, "its seekers are not what its log says")?;

        let alarm = match &self.alarm {
            Some(row) => [int(row, 0)?, int(row, 1)?, int(row, 2)?],
            None => Alarm::NONE.values(key),
        };
        let agrees = alarm == Alarm::of(state).values(key);
        ensure(agrees, "its deadline or bot turn is not what its log says")
    }
}

/// Checks only that the ratings exist, since their values also come from games that may be erased.
async fn check_ratings(
    from: &mut Connection,
    state: &Match,
    is_annulled: bool,
) -> Result<(), StoreError> {
    if is_annulled {
        let changed_ratings = state.outcome().is_some_and(|it| !it.rating_changes.is_empty());
        return ensure(changed_ratings, "it is annulled, but changed no rating");
    }
    let Some(outcome) = state.outcome().filter(|_| state.has_rated_result()) else { return Ok(()) };
    // Each release has rated other games of this kind, so changes are checked where there are any.
    if state.has_no_show() && outcome.rating_changes.is_empty() {
        return Ok(());
    }
    let players: Vec<_> = state.occupants().filter_map(|seat| seat.player()).collect();
    let has_changes = !players.is_empty() && outcome.rating_changes.len() == players.len();
    ensure(has_changes, "its outcome lacks its rating changes")?;
    let seats = state.seats_that_were_rated().iter();
    let players: Vec<_> = seats.filter_map(|seat| state.occupant(seat).player()).collect();
    ensure(!players.is_empty(), "its outcome has rating changes, though nobody was rated")?;
    let unrated = Sql::new(
        "players WHERE NOT EXISTS (SELECT 1 FROM ratings WHERE player = id AND kind = ?) AND id IN ",
    );
    let unrated = unrated.bind(ladder_key(&state.ladder())).list(players);
    ensure(from.count(unrated).await? == 0, "it was rated, but one of its players has no rating")
}

/// Each check sees one state of the database.
async fn check_whole(from: &mut Connection) -> Result<Vec<String>, StoreError> {
    let mut problems = Vec::new();
    if matches!(from, Connection::Sqlite(_)) {
        for row in from.fetch(Sql::new("PRAGMA integrity_check(10)")).await? {
            problems.extend(row.get::<&str>(0)?.lines().filter(|&it| it != "ok").map(String::from));
        }
    }
    for (problem, rows) in STRAYS {
        let count = from.count(Sql::new(rows)).await?;
        problems.extend((count > 0).then(|| format!("{problem}: {count}")));
    }
    let ladders = from.fetch(Sql::new(SELECT_LADDERS)).await?;
    problems.extend(ladders.iter().filter_map(|row| Some(read_ladder(row).err()?.to_string())));
    problems.extend(check_tournaments(from).await?);
    from.begin_snapshot().await?;
    problems.extend(check_feed(from).await?);
    from.execute(Sql::new("ROLLBACK")).await?;
    Ok(problems)
}
