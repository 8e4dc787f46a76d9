//! Draws, aborts and takebacks.

use proposal::Kind::{Abort, Draw, Takeback};

use crate::harness::*;

const UNAVAILABLE: ErrorReason = ErrorReason::ProposalUnavailable;

#[tokio::test]
async fn a_draw_needs_every_remaining_seat() {
    let service = Service::start().await;
    let (matchup, [ada, ben, cleo, dev]) = service.matchup(lagoon()).await;
    ada.resign(&matchup.id).await.unwrap();

    let offered = cleo.propose(&matchup.id, Draw).await.unwrap();
    let proposal =
        Proposal { kind: Draw.into(), agreed: vec![2], sequence: offered.sequence, pause: None };
    assert_eq!(offered.proposal, Some(proposal));
    ada.answer(&offered, false).await.refused(UNAVAILABLE);
    assert_eq!(ben.answer(&offered, true).await.unwrap().proposal.unwrap().agreed, [2, 1]);

    let game = dev.answer(&offered, true).await.unwrap();
    assert_eq!((ending(&game), &game.proposal), ((Reason::DrawAgreed, vec![]), &None));
    assert_eq!(game.outcome.unwrap().ranks, [4, 1, 1, 1]);
}

#[tokio::test]
async fn an_agreed_abort_ranks_nobody() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(classic()).await;
    let offered = ada.propose(&matchup.id, Abort).await.unwrap();
    let outcome = ben.answer(&offered, true).await.unwrap().outcome;
    assert_eq!(outcome, Some(Outcome { reason: Reason::Aborted.into(), ..default() }));
}

#[tokio::test]
async fn a_players_other_seats_agree_at_once() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let id = ada.create(lagoon(), &[me(), open(), me()]).await.unwrap().id;
    ben.join(&id).await.unwrap();

    let request = ProposeRequest { game_id: id, seat: Some(2), kind: Draw.into(), ..default() };
    let offered = ada.call(request).await.unwrap().game.unwrap();
    assert_eq!(offered.proposal.as_ref().unwrap().agreed, [2, 0]);
    assert_eq!(ending(&ben.answer(&offered, true).await.unwrap()).0, Reason::DrawAgreed);
}

#[tokio::test]
async fn a_declined_seat_must_wait_for_a_move_before_it_proposes_again() {
    let mut service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let offered = ada.propose(&matchup.id, Draw).await.unwrap();
    assert_eq!(ben.answer(&offered, false).await.unwrap().proposal, None);
    service.restart().await;

    ada.propose(&matchup.id, Abort).await.refused(UNAVAILABLE);
    ben.propose(&matchup.id, Abort).await.unwrap();
    matchup.play(&WATER[..1]).await;
    ada.propose(&matchup.id, Draw).await.unwrap();
}

#[tokio::test]
async fn a_move_or_a_departure_withdraws_the_offer() {
    let service = Service::start().await;
    let (matchup, [ada, ben, cleo]) = service.matchup(lagoon()).await;
    let first = ben.propose(&matchup.id, Draw).await.unwrap();
    assert_eq!(matchup.play(&WATER[..1]).await.proposal, None);
    ada.answer(&first, true).await.refused(UNAVAILABLE);

    ben.propose(&matchup.id, Abort).await.unwrap();
    ada.answer(&first, true).await.refused(UNAVAILABLE);
    assert_eq!(cleo.resign(&matchup.id).await.unwrap().proposal, None);
}

#[tokio::test]
async fn one_proposal_is_open_at_a_time_and_its_proposer_cannot_accept_it() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    ada.propose(&matchup.id, proposal::Kind::Unspecified).await.invalid("kind");
    let offered = ada.propose(&matchup.id, Draw).await.unwrap();

    ben.propose(&matchup.id, Abort).await.refused(UNAVAILABLE);
    ada.answer(&offered, true).await.refused(UNAVAILABLE);
    assert_eq!(matchup.game().await, offered);
}

#[tokio::test]
async fn proposals_and_answers_may_be_retried() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let (game_id, request_id) = (matchup.id.clone(), "r".to_owned());
    let propose = ProposeRequest {
        pause: None,
        game_id: game_id.clone(),
        kind: Draw.into(),
        request_id: request_id.clone(),
        seat: None,
    };
    let offered = ada.call(propose.clone()).await.unwrap();
    let proposal_sequence = offered.game.as_ref().unwrap().sequence;
    let answer = AnswerProposalRequest { game_id, proposal_sequence, request_id, ..default() };
    let declined = ben.call(answer.clone()).await.unwrap();

    assert_eq!(ada.call(propose).await.unwrap(), offered);
    assert_eq!(ben.call(answer).await.unwrap(), declined);
    assert_eq!(story(&matchup.log().await[4..]), "Proposed Answered");
}

#[tokio::test]
async fn a_takeback_restores_the_board_and_leaves_the_past_as_it_was() {
    let mut service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let then = matchup.play(&["0,4", "0,8"]).await;
    matchup.play(&["0,5", "0,9"]).await;
    let offered = ada.propose(&matchup.id, Takeback).await.unwrap();
    let past = ada.positions(&matchup.id).await.unwrap();

    let game = ben.answer(&offered, true).await.unwrap();
    assert_eq!((&game.state, &game.scores), (&then.state, &then.scores));
    assert_eq!(game.seats_to_move, [0]);
    let taken_back = event::Kind::TakenBack(event::TakenBack {
        to_sequence: then.sequence,
        restarts_turn: true,
    });
    assert_eq!(matchup.log().await.pop().unwrap().kind, Some(taken_back));
    let now = matchup.play(&["0,3", "0,9"]).await;

    service.restart().await;
    let positions = ada.positions(&matchup.id).await.unwrap();
    assert_eq!(positions[..past.len()], past);
    assert_eq!((&positions[game.sequence as usize - 1], positions.last()), (&game, Some(&now)));
    for position in positions {
        assert_eq!(ada.get_at(&matchup.id, position.sequence, None).await.unwrap(), position);
    }
}

#[tokio::test]
async fn takebacks_in_a_row_go_further_back_until_no_move_is_left() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let positions = [matchup.game().await, matchup.play(&WATER[..2]).await];
    matchup.play(&WATER[2..3]).await;

    for expected in positions.iter().rev() {
        let offered = ada.propose(&matchup.id, Takeback).await.unwrap();
        assert_eq!(ben.answer(&offered, true).await.unwrap().state, expected.state);
    }
    ada.propose(&matchup.id, Takeback).await.refused(UNAVAILABLE);
}

#[tokio::test]
async fn a_takeback_leaves_the_clocks_alone() {
    let service = Service::start().await;
    let clock = Clock { initial: seconds(100), ..default() };
    let (matchup, [ada, ben]) = service.matchup(timed(clock, lagoon())).await;
    service.clock.advance(30);
    matchup.play(&WATER[..1]).await;

    let game = ben.answer(&ada.propose(&matchup.id, Takeback).await.unwrap(), true).await.unwrap();
    assert_eq!(
        (game.seats[0].time_left, game.seats[0].deadline),
        (seconds(70), service.clock.after(70))
    );
}

#[tokio::test]
async fn no_takeback_in_battleship_or_a_rated_game_or_across_a_departure() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    matchup.play(&[FLEET, FLEET, "A1"]).await;
    ada.propose(&matchup.id, Takeback).await.refused(UNAVAILABLE);

    let (matchup, [ada, _]) = service.matchup(rated(lagoon())).await;
    matchup.play(&WATER[..2]).await;
    ada.propose(&matchup.id, Takeback).await.refused(UNAVAILABLE);

    let (matchup, [ada, _, cleo]) = service.matchup(lagoon()).await;
    matchup.play(&WATER[..1]).await;
    cleo.resign(&matchup.id).await.unwrap();
    ada.propose(&matchup.id, Takeback).await.refused(UNAVAILABLE);
}

#[tokio::test]
async fn no_takeback_across_a_change_of_phase() {
    let service = Service::start().await;
    let (matchup, players) = service.matchup::<2>(fresh_start()).await;
    let game =
        matchup.play_until(1, |it| lagoon_state(it).phase() == LagoonPhase::Settlement).await;
    for player in &players {
        player.propose(&matchup.id, Takeback).await.refused(UNAVAILABLE);
    }

    matchup.play(&WATER[..1]).await;
    players[game.seats_to_move[0] as usize].propose(&matchup.id, Takeback).await.unwrap();
}
