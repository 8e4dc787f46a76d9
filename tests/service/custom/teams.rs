//! Who wins: `winners`, `teams`, `cooperative` and `eliminated`, and up to sixteen seats.

use crate::harness::*;

const PARTNERS: &str = "teams: () => [[0, 2], [1, 3]]";
const LEAVE: &str =
    "leave(state, seat) { if (state.turn === seat) state.turn = (seat + 1) % state.seats; }";
/// Seat 2 is out once anyone has moved, and the others take turns.
const KILLS: &str = "eliminated: (state) => (state.sum > 0 ? [2] : []),
    play(state, seat, move) { state.sum += move; state.points[seat] += move; state.turn = 1 - seat; }";

fn outcome(game: &Game) -> &Outcome {
    game.outcome.as_ref().unwrap()
}

/// Plays for whoever is to move.
async fn play(matchup: &Matchup, moves: &str) -> Game {
    matchup.play(&Vec::from_iter(moves.split(' '))).await
}

#[tokio::test]
async fn winners_rank_first_whatever_the_scores_and_may_be_nobody() {
    for (winners, won, ranks) in [("[2]", vec![2], [2, 3, 1]), ("[]", vec![], [1, 2, 3])] {
        let mut service =
            Service::with_script(&counting(&format!("winners: () => {winners}"))).await;
        let (matchup, _) = service.matchup::<3>(custom("count")).await;
        let end = play(&matchup, "2 2 1 2 1 1 2").await;
        assert_eq!(
            (ending(&end), &outcome(&end).ranks[..]),
            ((Reason::Completed, won), &ranks[..])
        );
        service.assert_is_whole(&matchup).await;
    }
}

#[tokio::test]
async fn a_team_shares_its_best_rank_and_is_rated_as_one_side_whatever_its_size() {
    let parts =
        "teams: () => [[0], [1, 2, 3]], setup: (start) => count.setup({ ...start, first: 0 })";
    let mut service = Service::with_script(&counting(parts)).await;
    let (matchup, _) = service.matchup::<4>(rated(custom("count"))).await;
    let end = play(&matchup, "1 2 1 1 1 2 1 1").await;
    let Outcome { ranks, winners, teams, rating_changes: changes, .. } = outcome(&end);
    assert_eq!((&ranks[..], &winners[..], teams.len()), (&[4, 1, 1, 1][..], &[1, 2, 3][..], 2));
    // Three are no favourites against one, so each moves as in a duel of newcomers.
    assert!(changes[1..].iter().all(|change| (change + changes[0]).abs() < 1e-6), "{changes:?}");
    assert_eq!(changes[0].round(), -158.0);
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn a_leaver_ranks_last_alone_and_without_leave_their_team_loses() {
    let mut service = Service::with_script(&counting(PARTNERS)).await;
    let (matchup, players) = service.matchup::<4>(custom("count")).await;
    play(&matchup, "1 1 2").await;
    let end = players[0].resign(&matchup.id).await.unwrap();
    assert_eq!((&outcome(&end).ranks[..], ending(&end).1), (&[4, 1, 3, 1][..], vec![1, 3]));
    service.assert_is_whole(&matchup).await;

    let parts = format!(
        "{PARTNERS}, {LEAVE}, toMove: (state) => (state.sum < 10 ? [state.turn || 1] : [])"
    );
    let service = Service::with_script(&counting(&parts)).await;
    let (matchup, players) = service.matchup::<4>(custom("count")).await;
    players[0].resign(&matchup.id).await.unwrap();
    let end = play(&matchup, "1 2 1 1 2 1 1 2").await;
    assert_eq!((&outcome(&end).ranks[..], ending(&end).1), (&[4, 2, 1, 2][..], vec![2]));
}

#[tokio::test]
async fn a_cooperative_game_is_won_only_by_winners_and_never_rated() {
    let parts = "cooperative: true, winners: (state) => (state.sum === 11 ? [0, 1] : [])";
    let mut service = Service::with_script(&counting(parts)).await;
    let players = service.crowd(2).await;
    let start = || Matchup::start(timed(per_move(60), custom("count")), &players);
    assert_eq!(ending(&play(&start().await, "2 2 2 2 1 2").await).1, [0, 1]);
    assert_eq!(ending(&play(&start().await, "2 2 2 2 2").await).1, [0; 0]);
    let left = start().await;
    assert_eq!(ending(&players[0].resign(&left.id).await.unwrap()), (Reason::Resignation, vec![]));
    let late = start().await;
    service.clock.advance(60);
    assert_eq!(ending(&late.game().await), (Reason::Timeout, vec![]));

    players[0].create(rated(custom("count")), &[]).await.invalid("settings.rated");
    let settings = Some(Settings { rated: false, ..rated(custom("count")) });
    let request = CreateTournamentRequest { settings, ..cup(tournament::Format::Swiss) };
    players[0].found(request).await.invalid("settings.rules");
    assert!(players[0].call(ListCustomGamesRequest {}).await.unwrap().games[0].cooperative);
    service.assert_is_whole(&left).await;
}

#[tokio::test]
async fn an_eliminated_seat_has_no_say_and_loses_nothing_by_leaving() {
    let mut service = Service::with_script(&counting(KILLS)).await;
    let (matchup, [ada, ben, cleo]) = service.matchup(custom("count")).await;
    let (id, (mut inbox, _)) = (&matchup.id, cleo.inbox().await);
    let game = play(&matchup, "1").await;
    assert_eq!(Vec::from_iter(game.seats.iter().map(|it| it.eliminated)), [false, false, true]);
    assert_eq!(inbox.next().await.removed_game_id, *id);
    assert!(cleo.inbox().await.1.is_empty());

    cleo.propose(id, proposal::Kind::Abort).await.refused(ErrorReason::WrongStatus);
    let after = cleo.resign(id).await.unwrap();
    assert_eq!((after.sequence, custom_state(&after).seat), (game.sequence, Some(2)));
    cleo.call(DeletePlayerRequest::default()).await.unwrap();
    let end =
        ben.answer(&ada.propose(id, proposal::Kind::Draw).await.unwrap(), true).await.unwrap();
    assert_eq!((ending(&end).0, &outcome(&end).ranks[..]), (Reason::DrawAgreed, &[1, 1, 3][..]));
    assert!(!end.seats[2].out);
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn sixteen_seats_are_each_listed_on_their_turn_and_after_leaving() {
    let parts =
        format!("seats: [2, 16], {LEAVE}, setup: (start) => count.setup({{ ...start, first: 8 }})");
    let mut service = Service::with_script(&counting(&parts)).await;
    let (matchup, players) = service.matchup::<16>(custom("count")).await;
    for seat in 8..16 {
        for (at, player) in players.iter().enumerate() {
            let listed =
                player.list(ListGamesRequest { my_turn: true, ..default() }).await.unwrap();
            assert_eq!(listed.len(), usize::from(at == seat), "seat {at} on the turn of {seat}");
        }
        play(&matchup, "1").await;
    }
    players[8].resign(&matchup.id).await.unwrap();
    assert!(players[8].inbox().await.1.is_empty() && !players[9].inbox().await.1.is_empty());
    players[0].create(custom("count"), &vec![me(); 17]).await.invalid("seats");
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn the_last_seat_in_the_game_cannot_agree_with_itself() {
    let service = Service::with_script(&counting("eliminated: () => [1]")).await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    for kind in [proposal::Kind::Draw, proposal::Kind::Abort] {
        ada.propose(&matchup.id, kind).await.refused(ErrorReason::ProposalUnavailable);
    }
}
