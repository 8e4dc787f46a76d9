//! Lists, matchmaking and ratings go by a custom game's name.

use sha2::{Digest, Sha256};

use crate::harness::*;

#[tokio::test]
async fn anyone_can_list_the_games_on_offer() {
    let games = Service::start().await.anyone.call(ListCustomGamesRequest {}).await.unwrap().games;
    let names = Vec::from_iter(games.iter().map(|game| game.name.as_str()));
    assert_eq!(
        names,
        ["connect-four", "crazy-eights", "lighthouses", "pig", "quayside", "wreckers"]
    );
    assert!(games[1].about.contains("eight"));
    let file = std::fs::read(format!("{EXAMPLE_GAMES}/crazy-eights.js")).unwrap();
    let expected = CustomGame {
        name: "crazy-eights".into(),
        title: "Crazy Eights".into(),
        version: hex::encode(Sha256::digest(file)),
        min_seats: 2,
        max_seats: 5,
        open: false,
        bot_levels: vec![1, 2, 3, 4],
        about: games[1].about.clone(),
        options: None,
        cooperative: false,
    };
    assert_eq!((&games[1], games[3].version.as_str(), games[3].open), (&expected, "1", true));
}

#[tokio::test]
async fn a_list_goes_by_kind_or_by_name() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let mut ids = Vec::new();
    for settings in [custom("pig"), custom("connect-four"), duel()] {
        ids.insert(0, ada.create(settings, &[]).await.unwrap().id);
    }
    let list = |kind: GameKind, name: &str| ListGamesRequest {
        kind: kind.into(),
        custom_game: name.into(),
        ..default()
    };
    assert_eq!(ada.list(default()).await.unwrap(), ids);
    assert_eq!(ada.list(list(GameKind::Custom, "")).await.unwrap(), ids[1..]);
    for caller in [&ada, &service.operator] {
        assert_eq!(caller.list(list(GameKind::Unspecified, "pig")).await.unwrap(), ids[2..]);
    }
    ada.list(list(GameKind::Battleship, "pig")).await.invalid("custom_game");
    ada.list(list(GameKind::Custom, "p\0g")).await.invalid("custom_game");
}

#[tokio::test]
async fn each_name_has_its_own_pool_ratings_and_leaders() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let pig = ada.find(seek(rated(custom("pig")))).await;
    let four = ben.find(seek(rated(custom("connect-four")))).await;
    assert_eq!(ben.find(seek(rated(custom("pig")))).await.id, pig.id);
    assert_eq!(ada.find(seek(rated(custom("connect-four")))).await.id, four.id);
    for (id, players) in [(&pig.id, [&ada, &ben]), (&four.id, [&ben, &ada])] {
        let matchup = Matchup { id: id.clone(), players: players.map(Client::clone).into() };
        let first = matchup.game().await.seats_to_move;
        let second = matchup.play_until(1, |game| game.seats_to_move != first).await;
        matchup.send(matchup.any_move(&second, 1).await).await.unwrap();
    }
    ada.resign(&pig.id).await.unwrap();
    ben.resign(&four.id).await.unwrap();

    let ratings = ada.player("").await.unwrap().ratings;
    let ratings = ratings.iter().map(|it| (it.kind(), it.custom_game.as_str(), it.games, it.wins));
    let expected = [(GameKind::Custom, "connect-four", 1, 1), (GameKind::Custom, "pig", 1, 0)];
    assert_eq!(Vec::from_iter(ratings), expected);
    let leaders = |name: &str| ListLeadersRequest {
        kind: GameKind::Custom.into(),
        custom_game: name.into(),
        ..default()
    };
    for (name, best) in [("pig", &ben), ("connect-four", &ada)] {
        let players = ada.call(leaders(name)).await.unwrap().players;
        assert_eq!((players.len(), &players[0].id), (2, &best.id));
    }
    ada.call(leaders("")).await.invalid("custom_game");

    // The gap goes by the rating in this game, in which they now differ.
    let near = || FindGameRequest { max_rating_gap: 50, ..seek(rated(custom("pig"))) };
    assert_ne!(ada.find(near()).await.id, ben.find(near()).await.id);
}
