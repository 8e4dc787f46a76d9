//! Clients, who mostly do what a game calls for, and sometimes anything at all.
//!
//! So that the log tells which call made a game, only `FindGame` makes public ones, and a fork has
//! open seats, which a rematch never has. A player takes one seat, and a game has one bot at most.
//! The back-end's calls are sent as [`PlayerId::nobody`].

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::commands;
use crate::{
    api::{self as pb, ErrorReason, game::Status, seat_request, settings::Visibility},
    games::samples::{example_games, small_games},
    matches::{Millis, Occupant, PlayerId, Who},
    registry::built_in,
    runtime::Runtime,
    simulation::{
        secrets::check_secrets,
        world::{
            SeededRng, World, games,
            journal::Outcome,
            requests::{CallKind, Request},
        },
    },
};

/// Few, so that clients meet in them.
const GAMES_AT_ONCE: usize = 3;
const MOVE_TIME: Duration = Duration::from_secs(10);
/// As long as a night of [`games::NAME`], and short enough to cost few other games their turn.
const PHASE_TIME: Duration = Duration::from_secs(2);

/// Games that were played to their end. Their forks reach the later phases in a few moves.
static RECORDS: LazyLock<Vec<pb::GameRecord>> = LazyLock::new(crate::fuzzing::seeds::played_out);

struct Client<'a> {
    world: &'a World,
    runtime: &'a Arc<Runtime>,
    rng: SeededRng,
}

pub async fn play(world: &World, runtime: &Arc<Runtime>, steps: usize) {
    let mut client = Client { world, runtime, rng: world.rng() };
    for _ in 0..steps {
        if client.rng.random_ratio(1, 20) {
            world.let_time_pass(MOVE_TIME.mul_f64(client.rng.random_range(0.0..1.2)));
        }
        if client.rng.random_ratio(1, 6) {
            client.resend().await;
        }
        if let Some((player, request)) = client.choose().await {
            commands::give(world, runtime, &mut client.rng, player, request).await;
        }
    }
}

/// Any legal move, if the player can make one.
pub async fn any_move(runtime: &Arc<Runtime>, player: &PlayerId, id: &str) -> Request {
    let (game_id, level) = (id.to_owned(), pb::BotLevel::Random.into());
    let request = pb::GetGameRequest { game_id: game_id.clone(), ..Default::default() };
    let seen = runtime.reads.get_game(&Who::Operator, request).await.ok().and_then(|it| it.game);
    let request = pb::SuggestMoveRequest { game_id: game_id.clone(), level, seat: None };
    let hint = runtime.hints.suggest_move(player, request).await.ok().and_then(|hint| hint.r#move);
    // A rated game has no hints, and nor has an optional move.
    let is_custom = seen.as_ref().is_some_and(|game| game.kind() == pb::GameKind::Custom);
    let text = if is_custom { "knock" } else { "auto" };
    let guess = || pb::Move { kind: Some(pb::r#move::Kind::Text(text.into())) };
    let r#move = Some(hint.unwrap_or_else(guess));
    Request::Move(pb::MakeMoveRequest {
        game_id,
        r#move,
        include_game: true,
        seen_sequence: seen.map_or(0, |game| game.sequence),
        ..Default::default()
    })
}

fn seat(occupant: Option<seat_request::Occupant>) -> pb::SeatRequest {
    pb::SeatRequest { occupant }
}

fn custom_state(game: &pb::Game) -> Option<&pb::CustomState> {
    if let Some(pb::game::State::Custom(state)) = &game.state { Some(state) } else { None }
}

fn own_seat() -> pb::SeatRequest {
    seat(Some(seat_request::Occupant::Caller(true)))
}

impl Client<'_> {
    /// Repeats an earlier command, for choice one whose outcome is unknown.
    async fn resend(&mut self) {
        let only_unknown = self.rng.random_bool(0.5);
        let number = (self.world.commands.borrow().iter().enumerate())
            .filter(|(_, command)| command.may_be_resent && !command.is_being_sent)
            .filter(|(_, command)| !only_unknown || matches!(command.outcome, Outcome::Unknown))
            .map(|(number, _)| number)
            .choose(&mut self.rng);
        if let Some(number) = number {
            commands::send(self.world, self.runtime, &mut self.rng, number).await;
        }
    }

    fn anyone(&mut self) -> PlayerId {
        let visitors = self.world.visitors.borrow();
        let visitor =
            visitors.last().filter(|visitor| !visitor.may_be_erased).map(|visitor| &visitor.id);
        self.world.regulars.iter().chain(visitor).choose(&mut self.rng).unwrap().clone()
    }

    async fn choose(&mut self) -> Option<(PlayerId, Request)> {
        let anyone = self.anyone();
        let id = self.world.games.borrow().get(self.rng.random_range(..GAMES_AT_ONCE)).cloned();
        let Some(id) = id else { return Some(self.begin(anyone)) };
        let (who, game_id) = (Who::Player(anyone.clone()), id.clone());
        let who = if self.rng.random() { who } else { Who::Operator };
        let request = pb::GetGameRequest { game_id, ..Default::default() };
        let read =
            self.runtime.reads.get_game(&who, request).await.map(|reply| reply.game.unwrap());
        let is_over = match &read {
            Ok(game) => game.status() == Status::Finished && self.rng.random_ratio(2, 3),
            Err(refusal) => refusal.is(ErrorReason::GameNotFound) && who == Who::Operator,
        };
        if is_over {
            self.world.games.borrow_mut().retain(|other| *other != id);
        }
        let game = read.ok()?;
        check_secrets(self.runtime, &who, &id, &[], Some(&game)).await;
        let is_timed = custom_state(&game).is_some_and(|it| it.phase_deadline.is_some());
        if is_timed && self.rng.random_ratio(1, 5) {
            self.world.let_time_pass(PHASE_TIME);
        }
        let call_kind = self.call_kind_for(&game);
        let player = self.player_for(call_kind, &game).filter(|_| self.rng.random_ratio(9, 10));
        let player = player.unwrap_or(anyone);
        Some((player.clone(), self.request(call_kind, &player, game).await?))
    }

    /// A new game for the player, in which the back-end sometimes seats them.
    fn begin(&mut self, player: PlayerId) -> (PlayerId, Request) {
        match self.new_game(&player) {
            Request::Create(mut request) if self.rng.random_ratio(1, 4) => {
                request.seats[0] = pb::SeatRequest::default().with_player_id(player.as_str());
                (PlayerId::nobody(), Request::Create(request))
            }
            request => (player, request),
        }
    }

    fn call_kind_for(&mut self, game: &pb::Game) -> CallKind {
        use CallKind::*;
        let weights: &[(CallKind, u32)] = match game.status() {
            _ if self.rng.random_ratio(1, 15) => {
                &[Join, Leave, Move, Resign, Answer, Undo, EndPause].map(|call_kind| (call_kind, 1))
            }
            Status::Waiting => &[(Join, 8), (Leave, 1)],
            Status::Finished if game.imported => &[(Fork, 1)],
            Status::Finished => &[(Rematch, 4), (Fork, 2), (Import, 1), (Delete, 1)],
            _ if game.proposal.is_some() => &[(Answer, 4), (Move, 1)],
            _ if games::is_outdated(game, self.world.version.get()) => &[(Upgrade, 1), (Move, 1)],
            _ if game.paused_until.is_some() => &[(Move, 3), (Propose, 3), (EndPause, 1)],
            _ if custom_state(game).is_some_and(|it| !it.phase.is_empty()) => {
                &[(Move, 30), (Undo, 10), (Propose, 4), (Pause, 2), (Resign, 1), (Fork, 1)]
            }
            _ if game.settings.as_ref().unwrap().rated => {
                &[(Move, 2), (Resign, 2), (Propose, 2), (GiveTime, 1), (Adjudicate, 1)]
            }
            _ => &[
                (Move, 60),
                (Propose, 8),
                (Resign, 2),
                (Fork, 2),
                (Delete, 1),
                (GiveTime, 6),
                (Pause, 2),
                (Adjudicate, 1),
            ],
        };
        weights.choose_weighted(&mut self.rng, |&(_, weight)| weight).unwrap().0
    }

    /// A player from whom the call makes sense.
    fn player_for(&mut self, call_kind: CallKind, game: &pb::Game) -> Option<PlayerId> {
        if call_kind == CallKind::GiveTime && self.rng.random() {
            return Some(PlayerId::nobody());
        }
        let has_agreed = |seat| game.proposal.iter().any(|it| it.agreed.contains(&seat));
        // A secret phase shows no turns, and a move out of turn may be an optional one.
        let has_phase = custom_state(game).is_some_and(|it| !it.phase.is_empty());
        let is_any_seat = game.seats_to_move.is_empty() || has_phase && self.rng.random_ratio(1, 4);
        let is_to_move = |seat| is_any_seat || game.seats_to_move.contains(&seat);
        let fitting =
            |(seat, place): (u32, &pb::Seat)| match (call_kind, Occupant::read(place).ok()?) {
                (CallKind::Join, Occupant::Player(_)) => None,
                (CallKind::Move | CallKind::Undo, _) if !is_to_move(seat) => None,
                (CallKind::Answer, _) if has_agreed(seat) => None,
                (_, occupant) => occupant.person().cloned().filter(|_| !game.imported),
            };
        (0..).zip(&game.seats).filter_map(fitting).choose(&mut self.rng)
    }

    async fn request(
        &mut self,
        call_kind: CallKind,
        player: &PlayerId,
        game: pb::Game,
    ) -> Option<Request> {
        let (game_id, request_id) = (game.id.clone(), String::new());
        let pause = Some(Millis::from(MOVE_TIME).into());
        Some(match call_kind {
            CallKind::Move => any_move(self.runtime, player, &game_id).await,
            CallKind::Join => Request::Join(pb::JoinGameRequest { game_id, ..Default::default() }),
            CallKind::Leave => Request::Leave(pb::LeaveGameRequest { game_id, seat: None }),
            CallKind::Resign => {
                Request::Resign(pb::ResignRequest { game_id, seat: None, request_id })
            }
            CallKind::Propose => {
                use pb::proposal::Kind::{Abort, Draw, Pause, Resume, Takeback};
                let kinds: &[_] = match game.paused_until {
                    Some(_) => &[Resume, Resume, Resume, Pause, Draw],
                    None => &[Draw, Abort, Takeback, Pause, Pause],
                };
                let kind = *kinds.choose(&mut self.rng).unwrap();
                let (pause, kind) = (pause.filter(|_| kind == Pause), kind.into());
                Request::Propose(pb::ProposeRequest {
                    game_id,
                    seat: None,
                    kind,
                    request_id,
                    pause,
                })
            }
            CallKind::Undo => {
                Request::Undo(pb::UndoMoveRequest { game_id, seat: None, request_id })
            }
            CallKind::Pause => Request::Pause(pb::PauseGameRequest { game_id, pause, request_id }),
            CallKind::EndPause => {
                Request::EndPause(pb::PauseGameRequest { game_id, pause: None, request_id })
            }
            CallKind::Upgrade => Request::Upgrade(pb::UpgradeGamesRequest {
                custom_game: games::NAME.into(),
                game_ids: vec![game_id],
            }),
            CallKind::Answer => Request::Answer(pb::AnswerProposalRequest {
                game_id,
                proposal_sequence: game.proposal.map_or(1, |proposal| proposal.sequence),
                accept: self.rng.random(),
                ..Default::default()
            }),
            CallKind::Fork => {
                let mut seats = vec![seat(None); game.seats.len()];
                seats[0] = own_seat();
                let at_sequence = self.rng.random_range(0..=game.sequence);
                let at_sequence = if self.rng.random() { at_sequence } else { 0 };
                Request::Fork(pb::ForkGameRequest {
                    game_id,
                    at_sequence,
                    seats,
                    request_id,
                    settings: None,
                })
            }
            CallKind::Import => {
                let request = pb::ExportGameRequest { game_id };
                let record = self.runtime.reads.export_game(&Who::Operator, request).await.ok()?;
                let record = prost::Message::encode_to_vec(&record);
                let record = Some(prost::Message::decode(&*record).unwrap());
                Request::Import(pb::ImportGameRequest { record, request_id })
            }
            CallKind::Adjudicate => {
                let mut ranks: Vec<u32> =
                    game.seats.iter().map(|_| self.rng.random_range(1..=2)).collect();
                ranks.truncate(if self.rng.random_ratio(1, 4) { 0 } else { usize::MAX });
                Request::Adjudicate(pb::AdjudicateGameRequest { game_id, ranks, request_id })
            }
            CallKind::GiveTime => {
                let seat = self.rng.random_range(..game.seats.len() as u32);
                let time = Some(Millis::from(MOVE_TIME / 2).into());
                Request::GiveTime(pb::GiveTimeRequest { game_id, seat, time, request_id })
            }
            CallKind::Rematch => Request::Rematch(pb::RematchGameRequest { game_id }),
            CallKind::Delete => Request::Delete(pb::DeleteGameRequest { game_id }),
            CallKind::Create | CallKind::Find => self.new_game(player),
        })
    }

    fn new_game(&mut self, player: &PlayerId) -> Request {
        let rng = &mut self.rng;
        let own = [2, 2, 3, 3].map(|seats| (games::rules(), seats));
        let games = [small_games(), example_games().into(), own.into()].concat();
        let (rules, count) = games.choose(rng).unwrap().clone();
        let clock = pb::Clock {
            per_move: Some(Millis::from(MOVE_TIME).into()),
            on_timeout: rng.random_range(1..=2),
            ..Default::default()
        };
        let mut settings = pb::Settings { rules: Some(rules), ..Default::default() };
        match rng.random_range(0..20) {
            0 => {
                let record = RECORDS.choose(rng).cloned();
                return Request::Import(pb::ImportGameRequest { record, ..Default::default() });
            }
            1..6 => {
                settings.rules =
                    Some(built_in().iter().next().unwrap().render.presets().remove(0).1);
                (settings.rated, settings.clock) =
                    (true, Some(pb::Clock { on_timeout: 1, ..clock }));
                let settings = Some(settings);
                return Request::Find(pb::FindGameRequest { settings, ..Default::default() });
            }
            _ => settings.clock = rng.random_bool(0.5).then_some(clock),
        }
        let bot = seat_request::Occupant::Bot(pb::BotLevel::Random.into());
        let others = self.world.regulars.iter().filter(|&other| other != player);
        let invitations = others.map(|id| seat_request::Occupant::InvitedPlayerId(id.to_string()));
        let rivals: Vec<_> = invitations.chain([bot]).map(Some).chain([None]).map(seat).collect();
        let seats: Vec<_> =
            [own_seat()].into_iter().chain(rivals.sample(rng, count - 1).cloned()).collect();
        if !seats.contains(&seat(None)) && rng.random_ratio(1, 4) {
            settings.set_visibility(Visibility::Private);
        }
        let (settings, seed) = (Some(settings), Some(rng.random()));
        Request::Create(pb::CreateGameRequest { settings, seats, seed, ..Default::default() })
    }
}
