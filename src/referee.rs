//! The rules alone, for programs that want no server.

use std::sync::Arc;

pub use crate::matches::Refusal;
use crate::{
    api as pb,
    games::picture,
    limits::MAX_SEATS,
    matches::{Draft, Match, Occupant, PlayerId, Setup, Time, Who},
    registry::built_in,
    rules::Viewer,
};

/// One game in memory, with every seat played by its owner. It keeps no time and stores nothing.
///
/// ```
/// use tidelog::{api::{Move, Settings}, referee::Referee};
///
/// let settings = Settings::default().with_battleship(Default::default());
/// let mut referee = Referee::new(&settings, 2, Some(7))?;
/// referee.play(0, &Move::default().with_text("auto"))?;
/// assert_eq!(referee.seats_to_move(), [1]);
/// # Ok::<(), tidelog::referee::Refusal>(())
/// ```
#[derive(Clone)]
pub struct Referee {
    state: Arc<Match>,
    owner: PlayerId,
}

impl Referee {
    /// Starts a game. A `seed` fixes all chance in it, as in `CreateGame`.
    pub fn new(settings: &pb::Settings, seats: usize, seed: Option<u64>) -> Result<Self, Refusal> {
        let owner = PlayerId::draw();
        let seats = vec![Occupant::Player(owner.clone()); seats.min(MAX_SEATS + 1)];
        let setup = Setup::new(&built_in(), &owner, settings, seats, seed)?;
        let mut draft = Draft::create(&built_in(), setup, Time::default())?;
        draft.start(&[])?;
        Ok(Self { state: draft.state().clone(), owner })
    }

    /// Empty once the game is over.
    pub fn seats_to_move(&self) -> Vec<u32> {
        self.state.seats_to_move().numbers()
    }

    /// Plays a move, and returns all that it caused as that seat may see it.
    pub fn play(&mut self, seat: u32, chosen: &pb::Move) -> Result<Vec<pb::Event>, Refusal> {
        let viewer = Viewer::seat(self.state.moving_seat(&self.owner, Some(seat))?);
        let request = pb::MakeMoveRequest {
            seat: Some(seat),
            r#move: Some(chosen.clone()),
            ..Default::default()
        };
        let mut draft = Draft::new(self.state.clone(), self.state.time());
        draft.make_move(&self.owner, &request, self.state.sequence())?;
        self.state = draft.state().clone();
        Ok(draft
            .into_steps()
            .into_iter()
            .map(|step| self.state.redact(step.event, viewer))
            .collect())
    }

    /// The move that a bot would make, knowing only what the seat knows.
    pub fn suggest(&self, seat: u32, level: pb::BotLevel) -> Result<pb::Move, Refusal> {
        let seat = self.state.moving_seat(&self.owner, Some(seat))?;
        let (think, mut chance) = self.state.bot_search(seat, level, "hint");
        Ok(pb::Move { kind: think(&mut chance).map(|(chosen, _)| chosen) })
    }

    /// The position as a seat sees it, or with `None` as a spectator does.
    pub fn game(&self, seat: Option<u32>) -> Result<pb::Game, Refusal> {
        let kind = seat.map_or(pb::viewpoint::Kind::Spectator(true), pb::viewpoint::Kind::Seat);
        let viewpoint = Some(pb::Viewpoint { kind: Some(kind) });
        Ok(self.state.show(self.state.viewer_from(&Who::Player(self.owner.clone()), viewpoint)?))
    }

    /// The same position, drawn as plain text.
    pub fn render(&self, seat: Option<u32>) -> Result<String, Refusal> {
        Ok(picture::plain_text(&built_in(), &self.game(seat)?))
    }
}
