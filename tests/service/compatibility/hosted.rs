//! What a back-end stores.

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use crate::harness::*;

/// What a back-end keeps: a tournament of its users in its second round, and its place in the feed.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Hosted {
    tournament_id: String,
    cursor: String,
}

const USERS: [&str; 4] = ["user-1", "user-2", "user-3", "user-4"];
const SUSPENDED_USER: &str = "user-5";

impl Hosted {
    async fn users(service: &Service) -> Vec<Client> {
        join_all(USERS.map(|id| service.backend.user(id))).await
    }

    pub async fn store(service: &Service) -> Self {
        let (users, backend) = (Self::users(service).await, &service.backend);
        backend.suspend(&backend.user(SUSPENDED_USER).await.id, true).await.unwrap();
        let cursor = backend.feed("").await.unwrap().pop().unwrap().cursor;
        let first_round = service.hold(cup(tournament::Format::RoundRobin), &users).await;
        Self { tournament_id: service.play_round(&first_round, &users).await.id, cursor }
    }

    pub async fn assert_goes_on(&self, service: &Service) {
        assert!(service.backend.look_up(SUSPENDED_USER).await.unwrap().suspended);
        let feed = service.backend.feed(&self.cursor).await.unwrap();
        let first_game = feed.iter().find_map(|it| it.game.as_ref()).unwrap();
        assert_eq!((&first_game.tournament_id, first_game.sequence), (&self.tournament_id, 1));
        let news = feed.iter().filter_map(|it| it.tournament.as_ref());
        assert_eq!(news.filter(|it| it.id == self.tournament_id).count(), 2);
        let tournament = service.backend.tournament(&self.tournament_id).await.unwrap();
        assert_eq!((tournament.pairings.len(), undecided(&tournament).len()), (4, 2));
        let ended = service.play_rounds(tournament, &Self::users(service).await).await;
        assert_eq!(
            Vec::from_iter(ended.standings.iter().map(|it| it.points)),
            [3.0, 2.0, 1.0, 0.0]
        );
    }
}
