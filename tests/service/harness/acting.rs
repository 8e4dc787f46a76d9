//! Short forms of the calls of the operator and the back-end.

use super::{Client, Reply, default, seconds};
use crate::proto::*;

impl Client {
    pub fn acting_as(&self, id: &str) -> Self {
        let mut client = self.clone();
        (client.id, client.act_as) = (id.into(), vec![id.into()]);
        client
    }

    pub async fn enrol(&self, external_id: &str) -> Reply<CreatePlayerResponse> {
        let (name, external_id) = ("User".into(), external_id.into());
        self.call(CreatePlayerRequest { name, external_id, age: None }).await
    }

    /// Finds or creates the player with this external id, and acts as them.
    pub async fn user(&self, external_id: &str) -> Self {
        self.acting_as(&self.enrol(external_id).await.unwrap().player.unwrap().id)
    }

    pub async fn look_up(&self, external_id: &str) -> Reply<Player> {
        let request = GetPlayerRequest { external_id: external_id.into(), ..default() };
        Ok(self.call(request).await?.player.unwrap())
    }

    pub async fn suspend(&self, id: &str, suspended: bool) -> Reply<Player> {
        let (player_id, suspended) = (id.into(), Some(suspended));
        let request = UpdatePlayerRequest { player_id, suspended, ..default() };
        Ok(self.call(request).await?.player.unwrap())
    }

    pub async fn erase(&self, id: &str) -> Reply<DeletePlayerResponse> {
        self.call(DeletePlayerRequest { player_id: id.into() }).await
    }

    pub async fn adjudicate(&self, id: &str, ranks: &[u32]) -> Reply<Game> {
        let request =
            AdjudicateGameRequest { game_id: id.into(), ranks: ranks.into(), ..default() };
        Ok(self.call(request).await?.game.unwrap())
    }

    pub async fn annul(&self, id: &str) -> Reply<Game> {
        Ok(self.call(AnnulGameRequest { game_id: id.into() }).await?.game.unwrap())
    }

    pub async fn pause(&self, id: &str, pause: i64) -> Reply<Game> {
        let request = PauseGameRequest { game_id: id.into(), pause: seconds(pause), ..default() };
        Ok(self.call(request).await?.game.unwrap())
    }

    pub async fn upgrade(&self, name: &str, ids: &[&str]) -> Reply<UpgradeGamesResponse> {
        let game_ids = ids.iter().map(ToString::to_string).collect();
        self.call(UpgradeGamesRequest { custom_game: name.into(), game_ids }).await
    }

    pub async fn give_time(&self, id: &str, seat: u32, time: i64) -> Reply<Game> {
        Ok(self.call(gift(id, seat, time)).await?.game.unwrap())
    }
}

pub fn gift(id: &str, seat: u32, time: i64) -> GiveTimeRequest {
    GiveTimeRequest { game_id: id.into(), seat, time: seconds(time), ..default() }
}

/// A clock of so many seconds for the whole game.
pub fn in_all(time: i64) -> Clock {
    Clock { initial: seconds(time), ..default() }
}

/// The back-end's way to seat a player at once.
pub fn place(player: &Client) -> SeatRequest {
    SeatRequest { occupant: Some(seat_request::Occupant::PlayerId(player.id.clone())) }
}
