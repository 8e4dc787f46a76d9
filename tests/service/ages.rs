//! Who starts a game of Blue Lagoon tells a stranger nothing of anyone's age.

use std::collections::BTreeSet;

use crate::harness::*;

fn by_chance() -> Settings {
    Settings { first_seat: None, ..lagoon() }
}

async fn set_age(player: &Client, age: u32) {
    player.call(UpdatePlayerRequest { age: Some(age), ..default() }).await.unwrap();
}

/// A child of 9, and a stranger.
async fn child_and_stranger(service: &Service, strangers_age: u32) -> [Client; 2] {
    let [child, stranger] = service.players().await;
    set_age(&child, 9).await;
    set_age(&stranger, strangers_age).await;
    [child, stranger]
}

#[tokio::test]
async fn chance_decides_who_starts_where_a_seat_was_open() {
    let service = Service::start().await;
    let mut firsts_by_age = Vec::new();
    for age in [5, 40] {
        let [child, stranger] = child_and_stranger(&service, age).await;
        let [friend, leaver] = child_and_stranger(&service, 9).await;
        let mut firsts = Vec::new();
        for seed in 0..6 {
            let create = async |seats| {
                let (settings, seed) = (Some(by_chance()), Some(seed));
                let request = CreateGameRequest { settings, seats, seed, ..default() };
                service.backend.call(request).await.unwrap().game.unwrap().id
            };
            let open_from_the_start = create(vec![place(&child), open()]).await;
            let given_up = create(vec![place(&child), place(&leaver), invite(&friend)]).await;
            leaver.leave(&given_up).await.unwrap();
            friend.join(&given_up).await.unwrap();
            for id in [open_from_the_start, given_up] {
                firsts.push(stranger.join(&id).await.unwrap().game.unwrap().seats_to_move[0]);
            }
        }
        firsts_by_age.push(firsts);
    }
    assert_eq!(firsts_by_age[0], firsts_by_age[1]);
    assert!(BTreeSet::from_iter(&firsts_by_age[0]).len() > 1);
}

#[tokio::test]
async fn a_rematch_a_fork_and_a_tournament_ignore_ages() {
    let service = Service::start().await;
    for age in [5, 40] {
        let players = child_and_stranger(&service, age).await;
        let [child, stranger] = &players;
        let id = child.find(seek(by_chance())).await.id;
        let first = stranger.find(seek(by_chance())).await.seats_to_move[0];

        let seats = vec![invite(child), me()];
        let request = ForkGameRequest { game_id: id.clone(), seats, ..default() };
        let fork = stranger.call(request).await.unwrap().game.unwrap();
        assert_eq!(child.join(&fork.id).await.unwrap().game.unwrap().seats_to_move, [first]);

        stranger.resign(&id).await.unwrap();
        stranger.rematch(&id).await.unwrap();
        assert_eq!(child.rematch(&id).await.unwrap().seats_to_move, [1 - first]);

        let settings = Some(timed(per_move(60), by_chance()));
        let request = CreateTournamentRequest { settings, ..cup(tournament::Format::Knockout) };
        let paired = &service.hold(request, &players).await.pairings[0];
        assert_eq!(child.get(&paired.game_id).await.unwrap().seats_to_move, [0]);
    }
}
