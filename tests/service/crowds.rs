//! Many players at once. How long they wait is for `cargo bench --bench load -- crowds` to say.

use std::{
    ops::RangeInclusive,
    sync::{
        Arc, RwLock,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use tidelog::custom::{self as rules, CustomGame, Level, Random, Start, Value};

use crate::harness::*;

/// A game of two moves, whose EXPERT thinks for as long as `gate` is locked.
#[derive(Clone, Default)]
struct Pondering {
    gate: Arc<RwLock<()>>,
    begun: Arc<AtomicUsize>,
    ended: Arc<AtomicUsize>,
}

#[derive(Serialize, Deserialize)]
struct Turn {
    seat: usize,
}

impl rules::Game for Pondering {
    type State = Turn;
    type Move = u8;
    type View = Turn;

    const NAME: &str = "pondering";
    const VERSION: &str = "1";
    const SEATS: RangeInclusive<usize> = 2..=2;
    const OPEN: bool = true;

    fn setup(&self, _: &Start, _: &mut Random) -> Result<Turn, rules::Refusal> {
        Ok(Turn { seat: 0 })
    }

    fn to_move(&self, turn: &Turn) -> Vec<usize> {
        Vec::from_iter((turn.seat < 2).then_some(turn.seat))
    }

    fn play(
        &self,
        turn: &mut Turn,
        _: usize,
        _: u8,
        _: &mut Random,
    ) -> Result<Value, rules::Refusal> {
        turn.seat += 1;
        Ok(Value::Null)
    }

    fn scores(&self, _: &Turn) -> Vec<i32> {
        vec![0, 0]
    }

    fn bot(&self, _: &Turn, _: usize, level: Level, _: &mut Random) -> Option<u8> {
        if level == Level::Expert {
            self.begun.fetch_add(1, SeqCst);
            drop(self.gate.read());
            self.ended.fetch_add(1, SeqCst);
        }
        Some(0)
    }
}

#[tokio::test]
async fn no_other_bot_of_a_custom_game_waits_for_experts_not_even_the_same_players() {
    let game = Pondering::default();
    let offered = CustomGame::new(game.clone()).unwrap();
    let service = Service::start_with(move |config| config.games.push(offered.clone())).await;
    let (players, closed) = (service.crowd(20).await, game.gate.write());
    let mut waiting = Vec::new();
    for player in &players {
        let experts = [bot(BotLevel::Expert), bot(BotLevel::Expert)];
        waiting.push(player.create(custom("pondering"), &experts).await.unwrap().id);
    }
    eventually("an expert's search", async || game.begun.load(SeqCst) > 0).await;

    let ada = &players[0];
    for (name, level) in [("connect-four", BotLevel::Random), ("pondering", BotLevel::Strong)] {
        let id = ada.create(custom(name), &[bot(level), bot(level)]).await.unwrap().id;
        assert_eq!(ending(&ada.watch(&id, 0).await.unwrap().finish().await).0, Reason::Completed);
    }
    assert_eq!(game.ended.load(SeqCst), 0);
    drop(closed);
    for id in waiting {
        assert_eq!(ending(&ada.watch(&id, 0).await.unwrap().finish().await).0, Reason::Completed);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn more_players_than_the_server_serves_at_once_all_get_in_after_a_restart() {
    let mut service = Service::start().await;
    let mut players = Vec::new();
    for _ in 0..3 {
        players.extend(join_all((0..1000).map(|_| service.anyone.sign_up("Ada"))).await);
    }
    service.restart().await;
    let replies = join_all(players.iter().map(|it| it.player(""))).await;
    assert_eq!(replies.into_iter().find_map(Result::err), None);
}
