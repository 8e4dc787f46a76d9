//! `tidelog games`.

use std::time::{Duration, SystemTime};

use clap::Args;

use crate::{
    api as pb,
    cli::{
        calls::{
            client::as_spectator,
            connection::{Connection, ConnectionFlags},
            filters::Filters,
        },
        failure::Failure,
        flags::presets::Preset,
        output::{
            console::{print, table},
            json::{Json, pretty},
        },
    },
    custom::with_stand_ins,
    games::{
        names::{printable, seat_name},
        picture,
    },
    server::Access,
};

const HEADINGS: [&str; 5] = ["ID", "GAME", "CHANGED", "PLAYERS", "STATE"];
/// The most players that a row names.
const NAMED_PLAYERS: usize = 4;

#[derive(Args)]
pub struct ListGames {
    #[command(flatten)]
    filters: Filters,
    /// The most games to list, newest first; 0 lists all
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: u32,
    /// Print a JSON array of games in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl ListGames {
    pub async fn run(self) -> Result<(), Failure> {
        self.connection
            .connect(Access::ReadOnly, async |connection| self.show(connection).await)
            .await
    }

    async fn show(&self, connection: &Connection<'_>) -> Result<(), Failure> {
        let limit = if self.limit == 0 { u32::MAX } else { self.limit };
        // Fetch one game more than the limit, to know whether the list was cut short.
        let wanted = limit.saturating_add(1);
        let mut search = self.filters.search(connection, wanted).await?;
        let mut games = search.collect(wanted, Some).await?;
        let has_more = games.len() > limit as usize;
        games.truncate(limit as usize);
        for game in games.iter_mut().filter(|game| may_tell_a_shared_secret(game)) {
            let public = search.client.game(&game.id, game.sequence, as_spectator()).await;
            let public = public.unwrap_or_default();
            (game.seats_to_move, game.seats_that_may_move) =
                (public.seats_to_move, public.seats_that_may_move);
        }
        if self.json {
            return print(pretty(&Json::of("Game")?.write_all(&games)?));
        }
        if games.is_empty() {
            return print("No games.\n");
        }
        let more = if has_more { "There are older games: --limit 0 lists all.\n" } else { "" };
        let now = SystemTime::now();
        print(table(&HEADINGS, games.iter().map(|game| row(game, now).into())) + more)
    }
}

/// A player with several seats may be several people, whose secret turns the list would show.
fn may_tell_a_shared_secret(game: &pb::Game) -> bool {
    let holder = |seat: u32| game.seats.get(seat as usize)?.occupant.as_ref();
    let is_shared = |&seat: &u32| {
        matches!(holder(seat), Some(pb::seat::Occupant::PlayerId(_)))
            && game.seats.iter().filter(|it| it.occupant.as_ref() == holder(seat)).count() > 1
    };
    game.kind() == pb::GameKind::Custom
        && game.seats_to_move.iter().chain(&game.seats_that_may_move).any(is_shared)
}

fn row(game: &pb::Game, now: SystemTime) -> [String; 5] {
    let changed = game.update_time.and_then(|time| SystemTime::try_from(time).ok());
    let age = changed.and_then(|time| now.duration_since(time).ok()).unwrap_or_default();
    let mut players = Vec::from_iter((0..game.seats.len() as u32).map(|it| seat_name(game, it)));
    if players.len() > NAMED_PLAYERS {
        players.truncate(NAMED_PLAYERS - 1);
        players.push(format!("{} others", game.seats.len() - players.len()));
    }
    let state = picture::standing(&with_stand_ins(), game).trim_end_matches('.').into();
    [printable(&game.id), Preset::name_of(game), ago(age), players.join(", "), state]
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
