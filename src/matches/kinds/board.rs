//! A position of any game, behind an interface that takes and returns the API's messages.

use std::{any::Any, sync::Arc};

use crate::{
    api::{self as pb, event::Kind as EventKind, r#move::Kind as Move},
    limits::MAX_MOVE_TEXT_BYTES,
    matches::{BadEvent, Refusal, Time},
    rules::{
        BuiltInGame, Chance, GameState, IllegalEvent, Judgement, MalformedEvent, Seat, Seats,
        Viewer,
    },
};

/// A bot that has been shown one seat's view. It answers with a move, typed and as text.
pub type BotSearch = Box<dyn FnOnce(&mut Chance) -> Option<(Move, String)> + Send>;

/// A move, typed and as text.
pub type WrittenMove = (Move, String);

/// What a match knows of its position, and its board does not.
#[derive(Clone, Copy)]
pub struct ViewContext {
    /// The seats that can move now, as far as the viewer may know: those that must, and the others.
    pub to_move: Seats,
    pub may_move: Seats,
    pub can_undo: Option<Seat>,
    pub phase_deadline: Option<Time>,
    pub is_finished: bool,
}

/// A position with its secrets. It translates between the API's messages and the game's own types.
pub trait Board: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Board>;
    /// The opening position under the same settings.
    fn restart(&self, seats: usize, first: Seat) -> Box<dyn Board>;
    /// The settings in full, secrets included.
    fn rules(&self) -> pb::settings::Rules;
    fn state(&self) -> &dyn GameState;
    fn state_mut(&mut self) -> &mut dyn GameState;
    /// About how much memory it takes. This is enough for a built-in game.
    fn bytes(&self) -> usize {
        2048
    }
    /// Lets go of what neither a summary nor a fold needs.
    fn keep_only_summary(&mut self) {}
    /// The size of an event's values as JSON, where that may be far more than as protobuf.
    fn json_bytes(&self, _event_kind: &EventKind) -> usize {
        0
    }
    /// Refuses a new game that could not start from this opening position.
    fn try_start(&self) -> Result<(), Refusal> {
        Ok(())
    }
    /// Whether a move has drawn chance, which a takeback or a fork would draw again.
    fn has_drawn(&self) -> bool {
        false
    }
    /// Whether this move did.
    fn draws_chance(&self, _event_kind: &EventKind) -> bool {
        false
    }
    /// The first listed move that does not fail, where the rules may get stuck.
    fn working_move(&self, _seat: Seat) -> Option<Move> {
        None
    }
    /// Goes on from a position under other rules. The next follow-up brings it up to date.
    fn take_over(&mut self, _old: &dyn Board) -> Result<(), MalformedEvent> {
        Err("these rules have no versions".into())
    }
    /// The event that ends a phase whose time is up.
    fn time_out_phase(&self, _chance: &mut Chance) -> Result<EventKind, Refusal> {
        Err(Refusal::corrupt("its rules have no phases"))
    }
    fn decide(&self, seat: Seat, chosen: &Move, chance: &mut Chance) -> Result<EventKind, Refusal>;
    /// Judges a move, and gives away nothing of what it would do.
    fn validate(&self, seat: Seat, chosen: &Move) -> Result<(), Refusal> {
        self.decide(seat, chosen, &mut Chance::seeded(0)).map(drop)
    }
    fn follow_up(&self, chance: &mut Chance) -> Result<Option<EventKind>, Refusal>;
    /// The follow-up that ends the game after a departure, if its rules cannot be asked.
    fn give_up(&self) -> Option<EventKind> {
        None
    }
    fn evolve(&mut self, seat: Option<Seat>, event_kind: &EventKind) -> Result<(), MalformedEvent>;
    fn audit(&self, seat: Option<Seat>, event_kind: &EventKind) -> Result<(), BadEvent>;
    /// The event for a fork of this position, with what is still secret drawn again.
    fn redraw(
        &self,
        event_kind: &EventKind,
        chance: &mut Chance,
    ) -> Result<EventKind, MalformedEvent>;
    fn score(&self, seat: Seat) -> pb::Score;
    /// Whether the rules gave scores for this position. At the end, only a game that they were too
    /// broken to judge lacks them.
    fn has_scores(&self) -> bool {
        true
    }
    /// `None` if the rules fail.
    fn view(&self, viewer: Viewer, context: ViewContext) -> Option<pb::game::State>;
    fn bot_search(&self, seat: Seat, level: pb::BotLevel) -> BotSearch;
    /// The `wanted` best moves by the seat's view alone, and the one that made the event `played`.
    /// `None` where there is nothing to judge. It thinks, so call it on a bot's thread.
    fn judge(
        &self,
        seat: Seat,
        wanted: usize,
        played: Option<&EventKind>,
    ) -> Result<Option<Judgement<WrittenMove>>, Refusal>;
    /// What a move brought in, in a game whose review tells luck.
    fn gain(&self, _played: &EventKind) -> Option<f64> {
        None
    }
}

impl Clone for Box<dyn Board> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

pub struct BoardOf<G: BuiltInGame> {
    settings: Arc<G::Settings>,
    state: G::State,
}

impl<G: BuiltInGame> BoardOf<G> {
    pub fn new(settings: Arc<G::Settings>, seats: usize, first: Seat) -> Self {
        Self { state: G::start(&settings, seats, first), settings }
    }
}

impl<G: BuiltInGame> Board for BoardOf<G> {
    fn duplicate(&self) -> Box<dyn Board> {
        Box::new(Self { settings: self.settings.clone(), state: self.state.clone() })
    }

    fn restart(&self, seats: usize, first: Seat) -> Box<dyn Board> {
        Box::new(Self::new(self.settings.clone(), seats, first))
    }

    fn rules(&self) -> pb::settings::Rules {
        G::write_settings(&self.settings)
    }

    fn state(&self) -> &dyn GameState {
        &self.state
    }

    fn state_mut(&mut self) -> &mut dyn GameState {
        &mut self.state
    }

    fn decide(&self, seat: Seat, chosen: &Move, chance: &mut Chance) -> Result<EventKind, Refusal> {
        let chosen = G::read_move(&self.settings, chosen)?;
        Ok(G::write_event(&self.settings, &G::decide(&self.state, seat, &chosen, chance)?))
    }

    fn follow_up(&self, chance: &mut Chance) -> Result<Option<EventKind>, Refusal> {
        Ok(G::follow_up(&self.state, chance).map(|event| G::write_event(&self.settings, &event)))
    }

    fn evolve(&mut self, seat: Option<Seat>, event_kind: &EventKind) -> Result<(), MalformedEvent> {
        G::evolve(&mut self.state, seat, &G::read_event(&self.settings, event_kind)?);
        Ok(())
    }

    fn audit(&self, seat: Option<Seat>, event_kind: &EventKind) -> Result<(), BadEvent> {
        let event = G::read_event(&self.settings, event_kind)?;
        G::audit(&self.state, seat, &event)?;
        if G::write_event(&self.settings, &event) != *event_kind {
            let why =
                G::explain_mismatch(&self.settings, &event, event_kind).unwrap_or_else(|| {
                    "its commitment, or another detail, does not fit the rest of it".into()
                });
            return Err(IllegalEvent::from(why).into());
        }
        Ok(())
    }

    fn redraw(
        &self,
        event_kind: &EventKind,
        chance: &mut Chance,
    ) -> Result<EventKind, MalformedEvent> {
        let mut event = G::read_event(&self.settings, event_kind)?;
        G::redraw(&mut event, &self.state, chance);
        Ok(G::write_event(&self.settings, &event))
    }

    fn score(&self, seat: Seat) -> pb::Score {
        G::write_score(&self.state, seat)
    }

    fn view(&self, viewer: Viewer, context: ViewContext) -> Option<pb::game::State> {
        // A finished match shows every seat's secrets, whatever the viewpoint.
        let viewer = if context.is_finished { Viewer::HINDSIGHT } else { viewer };
        Some(G::write_view(&self.settings, &G::view(&self.state, viewer)))
    }

    fn bot_search(&self, seat: Seat, level: pb::BotLevel) -> BotSearch {
        let (settings, view) = (self.settings.clone(), G::view(&self.state, Viewer::seat(seat)));
        Box::new(move |chance| {
            let chosen = match level {
                pb::BotLevel::Random => G::random_move(&view, seat, chance),
                pb::BotLevel::Casual => G::casual_move(&view, seat, chance),
                pb::BotLevel::Expert => G::expert_move(&view, seat, chance),
                _ => G::strong_move(&view, seat, chance),
            }?;
            Some((G::write_move(&settings, &chosen), G::move_text(&settings, &chosen)))
        })
    }

    fn judge(
        &self,
        seat: Seat,
        wanted: usize,
        played: Option<&EventKind>,
    ) -> Result<Option<Judgement<WrittenMove>>, Refusal> {
        let (settings, view) = (&self.settings, G::view(&self.state, Viewer::seat(seat)));
        let event = played.map(|event_kind| G::read_event(settings, event_kind)).transpose();
        let played = event.map_err(Refusal::corrupt)?.and_then(|event| G::move_of(&event));
        // Not the match's seed: the same view gets the same values in every match.
        let judgement = G::judge(&view, seat, wanted, played.as_ref(), &mut Chance::seeded(0));
        let write = |chosen| (G::write_move(settings, &chosen), G::move_text(settings, &chosen));
        Ok(judgement.map(|judgement| judgement.map(write)))
    }

    fn gain(&self, played: &EventKind) -> Option<f64> {
        G::gain_of(&G::read_event(&self.settings, played).ok()?)
    }
}

/// `field` is the move's path in its request.
pub fn given_move<'a>(chosen: Option<&'a pb::Move>, field: &str) -> Result<&'a Move, Refusal> {
    let chosen = chosen.and_then(|chosen| chosen.kind.as_ref());
    chosen.ok_or_else(|| Refusal::invalid(field, "give a move, typed or as text"))
}

/// Refuses a text that no board should have to read. `field` is the move's path in its request.
pub fn check_text_length(chosen: &Move, field: &str) -> Result<(), Refusal> {
    if matches!(chosen, Move::Text(text) if text.len() > MAX_MOVE_TEXT_BYTES) {
        let problem = format!("is longer than the limit of {MAX_MOVE_TEXT_BYTES} bytes");
        return Err(Refusal::invalid(format!("{field}.text"), problem));
    }
    Ok(())
}
