//! `tidelog prune`: erases old games and tournaments, as `DeleteGame` and `DeleteTournament` do.

use std::{
    collections::HashSet,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

use clap::Args;
use futures_util::future::join_all;

use crate::{
    api::{self as pb, ErrorReason, tournament::Status},
    cli::{
        calls::{
            client::{Client, Games, Tournaments},
            connection::{Connection, ConnectionFlags},
            filters::Filters,
        },
        failure::Failure,
        output::{
            console::print,
            progress::{Progress, counted},
        },
        records::pace::BATCH_GAMES,
    },
    server::Access,
};

#[derive(Args)]
pub struct Prune {
    /// An age, such as 90days or 6months, or a date in UTC, such as 2026-01-31
    #[arg(long, value_name = "AGE_OR_DATE", value_parser = cutoff)]
    finished_before: SystemTime,
    /// Count the games, and erase none
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    connection: ConnectionFlags,
}

fn cutoff(text: &str) -> Result<SystemTime, &'static str> {
    if let Ok(age) = humantime::parse_duration(text) {
        return Ok(SystemTime::now().checked_sub(age).unwrap_or(UNIX_EPOCH).max(UNIX_EPOCH));
    }
    humantime::parse_rfc3339_weak(text)
        .or_else(|_| humantime::parse_rfc3339_weak(&format!("{text} 00:00:00")))
        .map_err(|_| "write an age like 90days, or a date like 2026-01-31 or 2026-01-31T12:00:00Z")
}

impl Prune {
    pub async fn run(mut self) -> Result<(), Failure> {
        self.filters.keep_to_finished()?;
        let access = if self.dry_run { Access::ReadOnly } else { Access::EraseOnly };
        self.connection.connect(access, async |connection| self.prune(connection).await).await
    }

    async fn prune(&self, connection: &Connection<'_>) -> Result<(), Failure> {
        // Anyone else sees only some of the games, so even a dry run would mislead.
        let operator = connection.operator("prune").await?;
        let progress = Progress::new("pruning");
        let old_game =
            |game: pb::Game| self.is_old(game.update_time).then_some((game.id, game.tournament_id));
        let mut search = self.filters.search(connection, u32::MAX).await?;
        let games = search.collect(u32::MAX, old_game).await?;
        let (running, tournaments) = self.sort_tournaments(&operator).await?;
        let games = games.into_iter().filter(|(_, tournament)| !running.contains(tournament));
        let ids = Vec::from_iter(games.map(|(id, _)| id));
        if !self.dry_run {
            erase(&operator, &ids, &progress).await?;
            erase_tournaments(&operator, &tournaments).await?;
        }
        drop(progress);
        let deed = if self.dry_run { "would erase" } else { "erased" };
        let mut games = counted(ids.len() as u64, "game");
        if !tournaments.is_empty() {
            games += &format!(" and {}", counted(tournaments.len() as u64, "tournament"));
        }
        let cutoff = humantime::format_rfc3339_seconds(self.finished_before);
        print(format_args!("{deed} {games} that finished before {cutoff}\n"))
    }

    fn is_old(&self, finished: Option<prost_types::Timestamp>) -> bool {
        let finished = finished.and_then(|time| SystemTime::try_from(time).ok());
        finished.is_some_and(|finished| finished < self.finished_before)
    }

    /// The ids of those that run, whose games stay, and of those to erase. Filters pick games, so
    /// with any of them no tournament is erased.
    async fn sort_tournaments(
        &self,
        operator: &Client,
    ) -> Result<(HashSet<String>, Vec<String>), Failure> {
        let (mut running, mut old) = (HashSet::new(), Vec::new());
        for tournament in operator.all_tournaments().await? {
            if tournament.status() == Status::Running {
                running.insert(tournament.id);
            } else if self.is_old(tournament.update_time) && !self.filters.are_narrow() {
                old.push(tournament.id);
            }
        }
        Ok((running, old))
    }
}

async fn erase_tournaments(operator: &Client, ids: &[String]) -> Result<(), Failure> {
    for id in ids {
        let request = pb::DeleteTournamentRequest { tournament_id: id.clone() };
        match operator.tournaments(Tournaments::delete_tournament, request).await {
            Err(error) if !error.is(ErrorReason::TournamentNotFound) => return Err(error.into()),
            _ => {}
        }
    }
    Ok(())
}

/// `ids` are newest first, and the oldest go first.
async fn erase(operator: &Client, ids: &[String], progress: &Progress) -> Result<(), Failure> {
    let mut erased = 0;
    for batch in ids.rchunks(BATCH_GAMES) {
        let began = Instant::now();
        let erasing = batch.iter().map(|id| {
            operator.games(Games::delete_game, pb::DeleteGameRequest { game_id: id.clone() })
        });
        for reply in join_all(erasing).await {
            match reply {
                Err(error) if !error.is(ErrorReason::GameNotFound) => {
                    let erased = counted(erased, "game");
                    return Err(Failure::new(format!("stopped after {erased}: {error}")));
                }
                _ => erased += 1,
            }
        }
        progress.show(erased, ids.len() as u64);
        // Leaves the database to the players for at least half of the time.
        tokio::time::sleep(began.elapsed()).await;
    }
    Ok(())
}
