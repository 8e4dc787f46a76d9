//! Short forms of the calls about tournaments.

pub use pairing::Result as Verdict;
pub use tournament::Status as Stage;

use super::{Client, Reply, Service, Stream, default, duel, per_move, timed};
use crate::proto::*;

/// A tournament of the smallest Battleship, with a minute a move.
pub fn cup(format: tournament::Format) -> CreateTournamentRequest {
    let settings = Settings { first_seat: None, ..timed(per_move(60), duel()) };
    let (name, format) = ("Harbour Cup".into(), format.into());
    CreateTournamentRequest { name, format, settings: Some(settings), ..default() }
}

pub fn ids(players: &[Client]) -> Vec<String> {
    players.iter().map(|player| player.id.clone()).collect()
}

/// The pairings that have no result yet.
pub fn undecided(tournament: &Tournament) -> Vec<&Pairing> {
    tournament.pairings.iter().filter(|it| it.result() == Verdict::Unspecified).collect()
}

impl Client {
    pub async fn found(&self, request: CreateTournamentRequest) -> Reply<Tournament> {
        Ok(self.call(request).await?.tournament.unwrap())
    }

    pub async fn enter(&self, id: &str) -> Reply<Tournament> {
        Ok(self.call(JoinTournamentRequest { tournament_id: id.into() }).await?.tournament.unwrap())
    }

    /// Takes a player out, or the caller if `player_id` is empty.
    pub async fn withdraw(&self, id: &str, player_id: &str) -> Reply<()> {
        let (tournament_id, player_id) = (id.into(), player_id.into());
        self.call(LeaveTournamentRequest { tournament_id, player_id, ..default() }).await.map(drop)
    }

    pub async fn disqualify(&self, id: &str, player_id: &str) -> Reply<()> {
        let (tournament_id, player_id) = (id.into(), player_id.into());
        self.call(LeaveTournamentRequest { tournament_id, player_id, disqualify: true })
            .await
            .map(drop)
    }

    pub async fn begin(&self, id: &str) -> Reply<Tournament> {
        Ok(self
            .call(StartTournamentRequest { tournament_id: id.into() })
            .await?
            .tournament
            .unwrap())
    }

    pub async fn set_result(&self, id: &str, number: u32, result: Verdict) -> Reply<Tournament> {
        let (tournament_id, result) = (id.into(), result.into());
        let request = SetResultRequest { tournament_id, pairing_number: number, result };
        Ok(self.call(request).await?.tournament.unwrap())
    }

    pub async fn cancel(&self, id: &str) -> Reply<()> {
        self.call(CancelTournamentRequest { tournament_id: id.into() }).await.map(drop)
    }

    pub async fn tournament(&self, id: &str) -> Reply<Tournament> {
        Ok(self.call(GetTournamentRequest { tournament_id: id.into() }).await?.tournament.unwrap())
    }

    pub async fn follow(&self, id: &str) -> Reply<Stream<WatchTournamentResponse>> {
        self.call(WatchTournamentRequest { tournament_id: id.into(), heartbeat: None }).await
    }

    /// The tournament, once it is as wanted.
    pub async fn await_tournament(
        &self,
        id: &str,
        wanted: impl Fn(&Tournament) -> bool,
    ) -> Tournament {
        let mut updates = self.follow(id).await.unwrap();
        updates.until(|it| it.tournament.as_ref().is_some_and(&wanted)).await.tournament.unwrap()
    }
}

impl Service {
    /// A running tournament of these players, seeded in this order.
    pub async fn hold(&self, request: CreateTournamentRequest, players: &[Client]) -> Tournament {
        let request = CreateTournamentRequest { player_ids: ids(players), ..request };
        self.backend.begin(&self.backend.found(request).await.unwrap().id).await.unwrap()
    }

    /// In each open pairing, the player who comes later in `players` resigns.
    pub async fn play_round(&self, tournament: &Tournament, players: &[Client]) -> Tournament {
        for pairing in undecided(tournament) {
            let loser = players.iter().rfind(|it| pairing.player_ids.contains(&it.id)).unwrap();
            loser.resign(&pairing.game_id).await.unwrap();
        }
        let number = tournament.pairings.len();
        let has_gone_on =
            |it: &Tournament| it.pairings.len() > number || it.status() != Stage::Running;
        self.operator.await_tournament(&tournament.id, has_gone_on).await
    }

    pub async fn play_rounds(&self, mut tournament: Tournament, players: &[Client]) -> Tournament {
        while tournament.status() == Stage::Running {
            tournament = self.play_round(&tournament, players).await;
        }
        tournament
    }
}
