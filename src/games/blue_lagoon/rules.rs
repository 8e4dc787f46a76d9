//! The course of a game: two phases, each with a deal, the placing of pieces, and scoring.

use std::sync::Arc;

use super::{
    BlueLagoon,
    deal::{Deal, Item, SealedDeal},
    notation::cell_text,
    phase_score::PhaseScore,
    position::{MAX_TRIBES, Move, Phase, Piece, Position, Stage},
    scoring::score_phase,
    settings::Settings,
};
use crate::rules::{Chance, GameInfo, GameState, IllegalMove, Merit, Rules, Seat, Seats, Viewer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub settings: Arc<Settings>,
    pub position: Position,
    /// Drawn with the first deal, and secret until settlement starts.
    pub settlement: Option<SealedDeal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    ExplorationStarted { deal: Deal, settlement: SealedDeal },
    SettlementStarted(SealedDeal),
    PiecePlaced { placed: Move, claimed: Option<Item> },
    PhaseScored { phase: Phase, scores: Vec<PhaseScore> },
}

impl GameState for State {
    fn seats_to_move(&self) -> Seats {
        self.position.to_move().into_iter().collect()
    }

    fn depart(&mut self, seat: Seat) {
        self.position.depart(seat);
    }

    fn is_over(&self) -> bool {
        (self.position.phase, self.position.stage) == (Phase::Settlement, Stage::Scored)
    }

    fn merit(&self, seat: Seat) -> Merit {
        let tribe = self.position.tribes.get(seat.index());
        tribe.map_or((0, 0), |tribe| {
            (tribe.total().into(), tribe.claimed_items.items().count() as i64)
        })
    }
}

impl Rules for BlueLagoon {
    type Settings = Settings;
    type State = State;
    type View = Position;
    type Move = Move;
    type Event = Event;

    fn info(&self) -> GameInfo {
        GameInfo {
            name: "Blue Lagoon".into(),
            seats: 2..=MAX_TRIBES,
            youngest_starts: true,
            seats_keep_secrets: false,
        }
    }

    fn is_scripted(settings: &Settings) -> bool {
        !settings.deals.is_empty()
    }

    fn is_standard(settings: &Settings) -> bool {
        settings.map.is_standard()
    }

    fn start(settings: &Arc<Settings>, seats: usize, first: Seat) -> State {
        State {
            settings: Arc::clone(settings),
            position: Position::new(Arc::clone(&settings.map), settings.variant, seats, first),
            settlement: None,
        }
    }

    fn decide(
        state: &State,
        seat: Seat,
        chosen: &Move,
        _: &mut Chance,
    ) -> Result<Event, IllegalMove> {
        judge(&state.position, seat, *chosen)
    }

    fn follow_up(state: &State, chance: &mut Chance) -> Option<Event> {
        if state.position.stage != Stage::Undealt {
            return consequence(state);
        }
        let [deal, second] = [0, 1].map(|phase| {
            state.settings.deals.get(phase).copied().unwrap_or_else(|| Deal::shuffle(chance))
        });
        Some(Event::ExplorationStarted { deal, settlement: SealedDeal::seal(second, chance) })
    }

    fn evolve(state: &mut State, seat: Option<Seat>, event: &Event) {
        let position = &mut state.position;
        match event {
            Event::ExplorationStarted { deal, settlement } => {
                state.settlement = Some(*settlement);
                position.start_exploration(deal);
            }
            Event::SettlementStarted(sealed) => position.start_settlement(&sealed.deal),
            Event::PiecePlaced { placed, .. } => {
                if let Some(seat) = seat {
                    position.place(seat, *placed);
                }
            }
            Event::PhaseScored { phase, scores } => position.record(*phase, scores),
        }
    }

    fn view(state: &State, _: Viewer) -> Position {
        state.position.clone()
    }
}

/// The follow-up that is due, other than the first deal. It needs no chance.
pub fn consequence(state: &State) -> Option<Event> {
    let position = &state.position;
    match (position.stage, position.phase) {
        (Stage::Ended, phase) => Some(Event::PhaseScored { phase, scores: score_phase(position) }),
        (Stage::Scored, Phase::Exploration) => state.settlement.map(Event::SettlementStarted),
        _ => None,
    }
}

/// The event that a move makes, if it is legal.
pub fn judge(position: &Position, seat: Seat, chosen: Move) -> Result<Event, IllegalMove> {
    if position.targets(seat, chosen.piece).contains(chosen.cell) {
        Ok(Event::PiecePlaced { placed: chosen, claimed: position.item_at(chosen.cell) })
    } else {
        Err(IllegalMove(broken_rule(position, seat, chosen)))
    }
}

/// Which rule an illegal move breaks.
fn broken_rule(position: &Position, seat: Seat, Move { piece, cell }: Move) -> String {
    let at = cell_text(cell);
    let left = position.tribes.get(seat.index()).map_or(0, |tribe| tribe.left(piece));
    match piece {
        Piece::Village if !position.is_exploring() => {
            "villages are built only in exploration: place a settler".into()
        }
        Piece::Village if left == 0 => "you have no villages left: place a settler".into(),
        Piece::Settler if left == 0 => "you have no settlers left: place a village".into(),
        _ if position.occupied.contains(cell) => format!("{at} is taken: choose a free cell"),
        Piece::Village if position.map.water.contains(cell) => {
            format!("{at} is water: a village goes on land next to one of your pieces")
        }
        Piece::Village => {
            format!("{at} is not next to any of your pieces: a village goes on land next to one")
        }
        Piece::Settler if position.is_exploring() => format!(
            "{at} is land that is not next to any of your pieces: a settler goes next to one, or on any water"
        ),
        Piece::Settler => format!(
            "{at} is not next to any of your pieces: in settlement a settler goes next to one, even on water"
        ),
    }
}
