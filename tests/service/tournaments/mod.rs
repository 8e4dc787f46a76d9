//! Tournaments. How each format pairs and ranks is tested beside it, in `src/tournaments`.

mod access;
mod course;
mod custom_games;
mod forfeits;
mod games;
mod mishaps;
mod news;
mod upkeep;

use crate::harness::{tournament::Format, *};

/// Each standing as `RANK NAME POINTS`, and then the tie-break, if there is one.
fn table(tournament: &Tournament) -> String {
    let row = |it: &Standing| {
        let tie_break = if it.tie_break > 0.0 { format!("/{}", it.tie_break) } else { default() };
        let mark = if it.withdrawn { " out" } else { "" };
        format!("{} {} {}{tie_break}{mark}", it.rank, it.name, it.points)
    };
    Vec::from_iter(tournament.standings.iter().map(row)).join(", ")
}

fn pairing_of<'a>(tournament: &'a Tournament, player: &Client) -> &'a Pairing {
    tournament.pairings.iter().rfind(|it| it.player_ids.contains(&player.id)).unwrap()
}

fn with_settings(
    mut request: CreateTournamentRequest,
    change: impl FnOnce(&mut Settings),
) -> CreateTournamentRequest {
    change(request.settings.as_mut().unwrap());
    request
}

/// Blue Lagoon, in which seats take turns and keep no secrets.
fn lagoon_cup(format: Format) -> CreateTournamentRequest {
    with_settings(cup(format), |settings| settings.rules = lagoon().rules)
}

async fn finished(service: &Service, id: &str) -> Tournament {
    service.operator.await_tournament(id, |it| it.status() == Stage::Finished).await
}
