//! The commands and flags that keep a service running.

mod backup;
mod containers;
mod copy;
mod monitoring;
mod passwords;
mod tls;
mod verify;

use crate::harness::*;

/// Something in every table, to be found again in a backup or a copy.
struct Contents {
    ada: Client,
    ben: Client,
    /// Timed, and one move old.
    running: String,
    finished: String,
    creation: CreateGameRequest,
    first_move: MakeMoveRequest,
}

impl Contents {
    async fn fill(service: &Service) -> Self {
        let (finished, [ada, ben]) = service.matchup(rated(classic())).await;
        finished.play(&[FLEET, FLEET]).await;
        ben.resign(&finished.id).await.unwrap();
        ada.rematch(&finished.id).await.unwrap();
        let search = FindGameRequest { settings: Some(duel()), max_rating_gap: 90, ..default() };
        ben.call(search).await.unwrap();

        let banned = service.backend.user("banned").await;
        service.operator.suspend(&banned.id, true).await.unwrap();
        banned.erase("").await.unwrap();
        service.backend.user("kept").await;

        let creation = CreateGameRequest {
            settings: Some(timed(per_move(600), lagoon())),
            request_id: "create".into(),
            ..default()
        };
        let running = ada.call(creation.clone()).await.unwrap().game.unwrap().id;
        ben.join(&running).await.unwrap();
        let first_move =
            MakeMoveRequest { request_id: "move".into(), ..text_move(&running, WATER[0]) };
        ada.call(first_move.clone()).await.unwrap();
        Self { ada, ben, running, finished: finished.id, creation, first_move }
    }

    /// The old tokens, logs, ratings and receipts must all work there, and so must new games.
    async fn assert_served_from(&self, database: Database, original: &Service) {
        assert!(succeeds(&mut verify(&database)).await.contains("4 games verified"));
        let service = Service::start_on(database, |_| ()).await;
        let [ada, ben] =
            [&self.ada, &self.ben].map(|it| service.anyone.with_token(it.token.as_ref().unwrap()));
        assert_eq!(ada.player("").await, self.ada.player("").await);
        assert_eq!(service.backend.look_up("kept").await, original.backend.look_up("kept").await);
        assert!(service.backend.user("banned").await.player("").await.unwrap().suspended);
        for id in [&self.running, &self.finished] {
            assert_eq!(ada.log(id).await, self.ada.log(id).await);
        }
        let listed = original.operator.list(default()).await.unwrap();
        assert_eq!(service.operator.list(default()).await.unwrap(), listed);

        assert_eq!(ada.call(self.creation.clone()).await.unwrap().game.unwrap().id, self.running);
        let again = ada.call(self.first_move.clone()).await.unwrap();
        assert_eq!(again, self.ada.call(self.first_move.clone()).await.unwrap());
        ben.play(&self.running, WATER[1]).await.unwrap();
        let newest = ada.create(duel(), &[]).await.unwrap().id;
        assert_eq!(service.operator.list(default()).await.unwrap()[0], newest);
    }
}

/// Does the work while games are being created, played and erased.
async fn amid_play<T>(service: &Service, work: impl Future<Output = T>) -> T {
    let players: [Client; 2] = service.players().await;
    let play = async |first_seed| {
        for seed in (first_seed..).step_by(4) {
            let matchup = Matchup::start(rated(salvo()), &players).await;
            matchup.play_until(seed, |game| game.sequence > 8).await;
            players[0].resign(&matchup.id).await.unwrap();
            if seed % 3 == 0 {
                service.operator.call(DeleteGameRequest { game_id: matchup.id }).await.unwrap();
            }
        }
    };
    tokio::select! {
        done = work => done,
        _ = futures_util::future::join_all((0..4).map(play)) => unreachable!("play never ends"),
    }
}
