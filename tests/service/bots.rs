//! Bots in seats, and hints. How well they play is tested beside the bots themselves.

use futures_util::future::join_all;

use crate::harness::*;

const LEVELS: [BotLevel; 4] =
    [BotLevel::Random, BotLevel::Casual, BotLevel::Strong, BotLevel::Expert];

/// Waits until the game is over or seat 0 alone is to move.
async fn my_turn(player: &Client, id: &str) -> Game {
    let after_sequence = player.get(id).await.unwrap().sequence - 1;
    let request =
        WatchGameRequest { game_id: id.into(), after_sequence, include_game: true, ..default() };
    let ready = |game: &Game| game.seats_to_move == [0] || game.status() == Status::Finished;
    let mut watcher = player.call(request).await.unwrap();
    watcher.until(|message| message.game.as_ref().is_some_and(ready)).await.game.unwrap()
}

async fn bots_alone(
    creator: &Client,
    settings: Settings,
    levels: &[BotLevel],
    seed: u64,
) -> String {
    let seats = levels.iter().copied().map(bot).collect();
    let request =
        CreateGameRequest { settings: Some(settings), seats, seed: Some(seed), ..default() };
    creator.call(request).await.unwrap().game.unwrap().id
}

/// The events of a game, once it has been played to its end.
async fn whole_log(player: &Client, id: &str) -> Vec<Event> {
    let game = player.watch(id, 0).await.unwrap().finish().await;
    assert_eq!(ending(&game).0, Reason::Completed);
    player.log(id).await.unwrap()
}

#[tokio::test]
async fn a_person_plays_a_whole_game_against_each_level() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    for level in LEVELS {
        let id = ada.create(duel(), &[me(), bot(level)]).await.unwrap().id;
        let matchup = Matchup { id, players: vec![ada.clone()] };
        let mut game = my_turn(&ada, &matchup.id).await;
        assert_eq!(game.seats[1].occupant, Some(seat::Occupant::Bot(level.into())));
        assert_eq!(sides(&game)[1].fleet.as_ref().unwrap().ships, []);
        let for_the_bot = matchup.request(1, fire(vec![cell(0, 0)]));
        ada.call(for_the_bot).await.refused(ErrorReason::NotYourSeat);

        while game.status() == Status::Playing {
            ada.call(matchup.random_move(&game, 1)).await.unwrap();
            game = my_turn(&ada, &matchup.id).await;
        }
        assert_eq!(ending(&game).0, Reason::Completed);
    }
}

#[tokio::test]
async fn bots_alone_finish_every_game_and_a_seed_fixes_how() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    for variant in VARIANTS {
        let mut levels = vec![BotLevel::Random; variant.seats];
        levels[0] = BotLevel::Casual;
        let logs = join_all([1, 1].map(async |seed| {
            whole_log(&ada, &bots_alone(&ada, (variant.settings)(), &levels, seed).await).await
        }))
        .await;
        assert!(logs[0] == logs[1], "{}: one seed, two games", variant.name);
    }

    let play =
        async |seed| whole_log(&ada, &bots_alone(&ada, duel(), &LEVELS[1..3], seed).await).await;
    assert_ne!(play(1).await[1..], play(2).await[1..]);
}

#[tokio::test]
async fn bots_resume_by_themselves_after_a_restart_and_play_the_same_game() {
    let mut service = Service::start().await;
    let [ada] = service.players().await;
    let levels = [BotLevel::Random; 2];
    let interrupted = bots_alone(&ada, classic(), &levels, 1).await;
    service.restart().await;

    // The inbox reads listings, and so does not wake the game.
    let mut inbox = ada.call(WatchMyGamesRequest::default()).await.unwrap();
    let finished = ListGamesRequest { status: Status::Finished.into(), ..default() };
    while ada.list(finished.clone()).await.unwrap().is_empty() {
        inbox.next().await;
    }
    let undisturbed = bots_alone(&ada, classic(), &levels, 1).await;
    assert_eq!(whole_log(&ada, &interrupted).await, whole_log(&ada, &undisturbed).await);
}

#[tokio::test]
async fn bots_decline_draws_and_accept_the_rest() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let start = ada.create(lagoon(), &[me(), bot(BotLevel::Random)]).await.unwrap();
    let id = &start.id;
    let answered = async |kind| {
        let before = my_turn(&ada, id).await.sequence as usize;
        ada.propose(id, kind).await.unwrap();
        story(&ada.log(id).await.unwrap()[before..])
    };

    assert_eq!(answered(proposal::Kind::Draw).await, "Proposed Answered");
    ada.play(id, WATER[0]).await.unwrap();
    assert_eq!(answered(proposal::Kind::Takeback).await, "Proposed Answered TakenBack");
    assert_eq!(ada.get(id).await.unwrap().state, start.state);
    assert_eq!(answered(proposal::Kind::Abort).await, "Proposed Answered Finished");
    assert_eq!(ada.rematch(id).await.unwrap().status(), Status::Playing);
}

#[tokio::test]
async fn a_hint_is_legal_both_typed_and_as_text_and_changes_nothing() {
    let service = Service::start().await;
    for variant in VARIANTS {
        let matchup =
            Matchup::start((variant.settings)(), &service.crowd(variant.seats).await).await;
        for level in [BotLevel::Casual, BotLevel::Random, BotLevel::Unspecified, BotLevel::Expert]
            .map(i32::from)
        {
            let before = matchup.game().await;
            let seat = before.seats_to_move[0];
            let request = SuggestMoveRequest { game_id: matchup.id.clone(), level, seat: None };
            let player = &matchup.players[seat as usize];
            let hint = player.call(request).await.unwrap();
            assert_eq!(matchup.game().await, before);

            let as_text =
                MakeMoveRequest { validate_only: true, ..text_move(&matchup.id, &hint.text) };
            player.call(as_text).await.unwrap();
            matchup.send(matchup.request(seat, hint.r#move.unwrap().kind.unwrap())).await.unwrap();
        }
    }
}

#[tokio::test]
async fn a_hint_is_only_for_the_callers_own_turn() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let hint = |seat, level| SuggestMoveRequest { game_id: matchup.id.clone(), seat, level };

    ben.call(hint(None, 0)).await.refused(ErrorReason::NotYourTurn);
    ben.call(hint(Some(0), 0)).await.refused(ErrorReason::NotYourSeat);
    ada.call(hint(None, 9)).await.invalid("level");
    ada.resign(&matchup.id).await.unwrap();
    ben.call(hint(None, 0)).await.refused(ErrorReason::WrongStatus);
}
