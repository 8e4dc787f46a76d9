//! ListGames: who sees what, the filters, and paging.

use std::collections::BTreeMap;

use crate::harness::*;

fn public(settings: Settings) -> Settings {
    visible(Visibility::Public, settings)
}

fn labels(pairs: &[(&str, &str)]) -> BTreeMap<String, String> {
    pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect()
}

#[tokio::test]
async fn a_list_holds_public_games_and_the_callers_own_newest_first() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let mut ids = Vec::new();
    for visibility in [Visibility::Public, Visibility::Unlisted, Visibility::Private] {
        let game = ada.create(visible(visibility, classic()), &[me(), invite(&ben)]).await;
        ids.insert(0, game.unwrap().id);
    }

    for caller in [&ada, &ben, &service.operator] {
        assert_eq!(caller.list(default()).await.unwrap(), ids);
    }
    for caller in [&cleo, &service.anyone] {
        assert_eq!(caller.list(default()).await.unwrap(), ids[2..]);
        let adas = ListGamesRequest { player_id: ada.id.clone(), ..default() };
        assert_eq!(caller.list(adas).await.unwrap(), ids[2..]);
    }
}

#[tokio::test]
async fn a_listed_game_is_the_game_without_its_state() {
    let mut service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(timed(per_move(60), lagoon())).await;
    matchup.play(&WATER[..3]).await;
    let game = ada.propose(&matchup.id, proposal::Kind::Draw).await.unwrap();
    let expected = [Game { state: None, ..game }];

    assert_eq!(ada.call(ListGamesRequest::default()).await.unwrap().games, expected);
    service.restart().await;
    assert_eq!(ada.call(ListGamesRequest::default()).await.unwrap().games, expected);
}

#[tokio::test]
async fn a_game_must_pass_every_filter() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let pair = [ada.clone(), ben.clone()];
    let labelled = |pairs, settings| Settings { labels: labels(pairs), ..public(settings) };
    let waiting = ada.create(labelled(&[("room", "1")], classic()), &[open(), invite(&cleo)]).await;
    let waiting = waiting.unwrap().id;
    let playing =
        Matchup::start(labelled(&[("room", "1"), ("cup", "50%")], lagoon()), &pair).await.id;
    let finished = Matchup::start(labelled(&[("room", "12")], classic()), &pair).await.id;
    ben.resign(&finished).await.unwrap();

    let kind = |kind: GameKind| ListGamesRequest { kind: kind.into(), ..default() };
    let status = |status: Status| ListGamesRequest { status: status.into(), ..default() };
    let of = |player: &Client| ListGamesRequest { player_id: player.id.clone(), ..default() };
    let tagged = |pairs| ListGamesRequest { labels: labels(pairs), ..default() };
    let cases = [
        (kind(GameKind::Battleship), vec![&finished, &waiting]),
        (kind(GameKind::BlueLagoon), vec![&playing]),
        (status(Status::Waiting), vec![&waiting]),
        (status(Status::Playing), vec![&playing]),
        (status(Status::Finished), vec![&finished]),
        (of(&ada), vec![&finished, &playing, &waiting]),
        (of(&ben), vec![&finished, &playing]),
        (tagged(&[("room", "1")]), vec![&playing, &waiting]),
        (tagged(&[("room", "1"), ("cup", "50%")]), vec![&playing]),
        (tagged(&[("room", "%")]), vec![]),
        (tagged(&[("cup", "1")]), vec![]),
        (ListGamesRequest { kind: GameKind::Battleship.into(), ..of(&ben) }, vec![&finished]),
        (ListGamesRequest { status: Status::Playing.into(), ..of(&cleo) }, vec![]),
    ];
    for (request, expected) in cases {
        for caller in [&service.anyone, &ada, &service.operator] {
            let listed = caller.list(request.clone()).await.unwrap();
            assert_eq!(listed.iter().collect::<Vec<_>>(), expected, "{request:?}");
        }
    }
}

#[tokio::test]
async fn unlisted_games_are_found_by_any_other_player_or_label_but_only_by_their_own_players() {
    let service = Service::start().await;
    let [ada, ben, cleo, dev] = service.players().await;
    let settings = Settings { labels: labels(&[("room", "1"), ("round", "2")]), ..lagoon() };
    let id = ada.create(settings, &[me(), invite(&ben), invite(&cleo)]).await.unwrap().id;

    for caller in [&ada, &ben, &cleo, &dev] {
        for player_id in ["", &ada.id, &ben.id, &cleo.id, &dev.id] {
            for (asked, are_its_own) in [
                (labels(&[]), true),
                (labels(&[("round", "2")]), true),
                (labels(&[("room", "1"), ("round", "2")]), true),
                (labels(&[("room", "1"), ("round", "3")]), false),
            ] {
                let passes = are_its_own && caller.id != dev.id && player_id != dev.id;
                let request =
                    ListGamesRequest { player_id: player_id.into(), labels: asked, ..default() };
                assert_eq!(
                    caller.list(request).await.unwrap(),
                    Vec::from_iter(passes.then_some(&*id))
                );
            }
        }
    }
}

#[tokio::test]
async fn my_turn_follows_the_moves() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(public(lagoon())).await;
    let my_turn = ListGamesRequest { my_turn: true, ..default() };
    let counts = async || {
        let (adas, bens) = tokio::join!(ada.list(my_turn.clone()), ben.list(my_turn.clone()));
        (adas.unwrap().len(), bens.unwrap().len())
    };

    assert_eq!(counts().await, (1, 0));
    matchup.play(&WATER[..1]).await;
    assert_eq!(counts().await, (0, 1));
    ada.resign(&matchup.id).await.unwrap();
    assert_eq!(counts().await, (0, 0));
    service.anyone.list(my_turn).await.refused(ErrorReason::InvalidToken);
}

#[tokio::test]
async fn a_game_that_a_player_has_left_is_no_longer_theirs() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let id = ada.create(lagoon(), &[me(), open(), open()]).await.unwrap().id;
    ben.join(&id).await.unwrap();
    assert_eq!(ben.list(default()).await.unwrap(), [id.as_str()]);

    ben.leave(&id).await.unwrap();
    assert_eq!(ben.list(default()).await.unwrap(), [""; 0]);
}

#[tokio::test]
async fn pages_neither_skip_nor_repeat_while_games_are_added() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let mut expected = Vec::new();
    for (creator, settings) in
        [(&ada, classic()), (&ben, public(classic())), (&ada, public(classic()))]
    {
        for _ in 0..2 {
            expected.insert(0, creator.create(settings.clone(), &[]).await.unwrap().id);
        }
    }

    let mut request = ListGamesRequest { page_size: 2, ..default() };
    for (number, ids) in expected.chunks(2).enumerate() {
        let page = ada.call(request.clone()).await.unwrap();
        assert!(page.games.iter().map(|game| &game.id).eq(ids), "page {number}");
        assert_eq!(page.next_page_token.is_empty(), number == 2);
        request.page_token = page.next_page_token;
        ada.create(classic(), &[]).await.unwrap();
    }
}

#[tokio::test]
async fn a_page_holds_50_games_by_default_and_200_at_most() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    for _ in 0..201 {
        ada.create(duel(), &[]).await.unwrap();
    }

    for (page_size, expected) in [(0, 50), (201, 200), (u32::MAX, 200)] {
        let listed = ada.list(ListGamesRequest { page_size, ..default() }).await.unwrap();
        assert_eq!(listed.len(), expected);
    }
}

#[tokio::test]
async fn bad_filters_and_page_tokens_are_refused() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    for _ in 0..2 {
        ada.create(classic(), &[]).await.unwrap();
    }
    let first = ada.call(ListGamesRequest { page_size: 1, ..default() }).await.unwrap();
    let (page_token, kind) = (first.next_page_token, GameKind::BlueLagoon.into());

    ada.list(ListGamesRequest { page_token, kind, ..default() }).await.invalid("page_token");
    ada.list(ListGamesRequest { page_token: "2".into(), ..default() }).await.invalid("page_token");
    ada.list(ListGamesRequest { kind: 99, ..default() }).await.invalid("kind");
    ada.list(ListGamesRequest { status: 99, ..default() }).await.invalid("status");
}

#[tokio::test]
async fn joinable_games_have_a_seat_that_is_open_or_kept_for_the_caller() {
    let service = Service::start().await;
    let (parent, [ada, ben]) = service.matchup(public(lagoon())).await;
    let [cleo] = service.players().await;
    ben.resign(&parent.id).await.unwrap();
    let rematch = ada.rematch(&parent.id).await.unwrap().id;
    let both = ada.create(public(lagoon()), &[me(), invite(&ben), open()]).await.unwrap().id;
    let unlisted = ada.create(duel(), &[me(), invite(&ben)]).await.unwrap().id;
    let joinable = ListGamesRequest { joinable: true, page_size: 3, ..default() };

    assert_eq!(ben.list(joinable.clone()).await.unwrap(), [&*unlisted, &both, &rematch]);
    for stranger in [&cleo, &service.anyone, &service.operator] {
        assert_eq!(stranger.list(joinable.clone()).await.unwrap(), [&*both]);
    }
    cleo.join(&both).await.unwrap();
    assert_eq!(service.anyone.list(joinable.clone()).await.unwrap(), [""; 0]);
    assert_eq!(ben.list(joinable.clone()).await.unwrap(), [&*unlisted, &both, &rematch]);
    cleo.leave(&both).await.unwrap();
    assert_eq!(service.anyone.list(joinable.clone()).await.unwrap(), [&*both]);
    let playing = ListGamesRequest { status: Status::Playing.into(), ..joinable };
    assert_eq!(ben.list(playing).await.unwrap(), [""; 0]);
}

#[tokio::test]
async fn games_are_listed_by_their_creator_to_those_who_may_see_them() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let cup = Settings { labels: labels(&[("cup", "final")]), ..public(lagoon()) };
    let real = Matchup::start(cup.clone(), &[ada.clone(), ben.clone()]).await.id;
    let copied = Matchup::start(cup, &[ben.clone(), ada.clone()]).await.id;
    let unlisted = ada.create(duel(), &[open(), invite(&ben)]).await.unwrap().id;
    let by = |creator: &Client| ListGamesRequest { creator_id: creator.id.clone(), ..default() };

    for caller in [&ada, &ben, &service.operator] {
        assert_eq!(caller.list(by(&ada)).await.unwrap(), [&*unlisted, &real]);
        assert_eq!(caller.list(by(&ben)).await.unwrap(), [&*copied]);
    }
    assert_eq!(cleo.list(by(&ada)).await.unwrap(), [&*real]);
    for (request, expected) in [
        (ListGamesRequest { labels: labels(&[("cup", "final")]), ..by(&ada) }, vec![&*real]),
        (ListGamesRequest { player_id: ada.id.clone(), ..by(&ben) }, vec![&*copied]),
        (ListGamesRequest { joinable: true, ..by(&ada) }, vec![&*unlisted]),
        (ListGamesRequest { my_turn: true, ..by(&ada) }, vec![&*real]),
        (ListGamesRequest { my_turn: true, ..by(&ben) }, vec![]),
        (ListGamesRequest { creator_id: "nobody".into(), ..default() }, vec![]),
    ] {
        assert_eq!(ada.list(request.clone()).await.unwrap(), expected, "{request:?}");
    }
}

#[tokio::test]
async fn pages_by_several_labels_hold_just_the_games_that_have_them_all() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let multiples = |of: &[u32]| of.iter().map(|it| (it.to_string(), String::new())).collect();
    let mut games = Vec::new();
    for number in 0..31 {
        let divisors = Vec::from_iter((1..=16).filter(|divisor| number % divisor == 0));
        let visibility = if number < 10 { Visibility::Unlisted } else { Visibility::Public };
        let settings = Settings { labels: multiples(&divisors), ..visible(visibility, duel()) };
        games.insert(0, (number, ada.create(settings, &[]).await.unwrap().id));
    }

    for asked in [vec![1, 2], vec![2, 3], vec![1, 13], vec![2, 3, 5], Vec::from_iter(1..=16)] {
        let mut request = ListGamesRequest { labels: multiples(&asked), page_size: 2, ..default() };
        let mut listed = Vec::new();
        while listed.is_empty() || !request.page_token.is_empty() {
            let page = ada.call(request.clone()).await.unwrap();
            assert!(!page.games.is_empty());
            listed.extend(page.games.into_iter().map(|game| game.id));
            request.page_token = page.next_page_token;
        }
        let passing = games.iter().filter(|(number, _)| asked.iter().all(|it| number % it == 0));
        assert!(passing.map(|(_, id)| id).eq(&listed), "{asked:?}");
    }
}
