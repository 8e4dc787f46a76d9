//! Ranks the moves in a position, or in one that a line of moves leads to. Nothing is stored.

use crate::{
    api::{self as pb, ErrorReason},
    limits::{DEFAULT_ANALYSED_MOVES, MAX_ANALYSED_MOVES, MAX_LINE_MOVES},
    matches::{
        Match, Refusal,
        kinds::board::{Board, WrittenMove, check_text_length, given_move},
    },
    rules::{Chance, Seat, Seats, Seed, ValuedMove, Viewer},
};

impl From<ValuedMove<WrittenMove>> for pb::RatedMove {
    fn from(ValuedMove { chosen: (chosen, text), value }: ValuedMove<WrittenMove>) -> Self {
        Self { r#move: Some(pb::Move { kind: Some(chosen) }), text, value }
    }
}

/// Answers the request for `position`, in which a move can be made. `viewer` is the caller in the
/// game as it stands now, and so has hindsight only if that is over.
pub fn analyze(
    position: &Match,
    viewer: Viewer,
    request: &pb::AnalyzePositionRequest,
) -> Result<pb::AnalyzePositionResponse, Refusal> {
    let (info, is_running) = (&position.kind().info, !matches!(viewer, Viewer::Hindsight(_)));
    position.kind().check_has_rules()?;
    if request.line.len() > MAX_LINE_MOVES {
        let problem = format!("has more than the limit of {MAX_LINE_MOVES} moves");
        return Err(Refusal::invalid("line", problem));
    }
    if is_running && info.seats_keep_secrets && !request.line.is_empty() {
        let message = format!("a line can be tried in {} only once the game is over", info.name);
        return Err(Refusal::wrong_status(message));
    }
    let named = request.seat.map(|number| position.seat_numbered("seat", number)).transpose()?;
    // As in a hint, a player need not name their one seat among those that are to move.
    let own = position.seats_to_move().filter(|seat| viewer.sees(seat));
    let named = named.or(own.first().filter(|_| is_running && own.len() == 1));
    let (board, remaining) =
        (position.board().duplicate(), position.known_to(viewer, position.remaining()));
    let mut line = Line { board, remaining, named, is_running };
    let mut seat = line.mover()?.unwrap_or_default();
    if let Some(named) = named.filter(|&named| named != seat && request.line.is_empty()) {
        let message = format!("{named} is not to move in this position, but {seat}");
        return Err(Refusal::new(ErrorReason::NotYourTurn, message));
    }
    for (at, chosen) in request.line.iter().enumerate() {
        line.play(at, chosen)?;
        seat = line.mover()?.unwrap_or(seat);
    }
    // The values would tell what the seat knows.
    if info.seats_keep_secrets && !viewer.sees(seat) {
        let message = format!("until the game is over, only its player analyses for {seat}");
        return Err(Refusal::new(ErrorReason::NotYourSeat, message));
    }

    let wanted = match request.max_moves {
        0 => DEFAULT_ANALYSED_MOVES,
        most => most.min(MAX_ANALYSED_MOVES),
    };
    let judgement = match line.mover()? {
        Some(seat) => line.board.judge(seat, wanted as usize, None)?,
        None => None,
    };
    let uncertain = judgement.as_ref().is_some_and(|it| it.is_uncertain);
    let moves = judgement.into_iter().flat_map(|it| it.best).map(Into::into).collect();
    Ok(pb::AnalyzePositionResponse { seat: seat.number(), moves, uncertain })
}

/// A copy of the board, on which moves are tried.
struct Line {
    board: Box<dyn Board>,
    /// In a secret phase only the viewer's, or a refusal would tell who else is to move.
    remaining: Seats,
    /// Who goes first where several seats are to move.
    named: Option<Seat>,
    /// In a running game, a line must not show what chance would bring.
    is_running: bool,
}

impl Line {
    /// `None` once the game is over.
    fn mover(&self) -> Result<Option<Seat>, Refusal> {
        let to_move = self.board.state().seats_to_move().filter(|it| self.remaining.contains(it));
        match self.named {
            Some(seat) if to_move.contains(seat) => Ok(Some(seat)),
            _ if to_move.len() > 1 => {
                let problem = format!("say which of {:?} is to move", to_move.numbers());
                Err(Refusal::invalid("seat", problem))
            }
            _ => Ok(to_move.first()),
        }
    }

    fn play(&mut self, at: usize, chosen: &pb::Move) -> Result<(), Refusal> {
        let field = format!("line[{at}]");
        let chosen = given_move(Some(chosen), &field)?;
        check_text_length(chosen, &field)?;
        let of_move = |why: Refusal| Refusal::new(why.reason(), format!("{field}: {why}"));
        let too_soon = |what| {
            let why = format!("it {what}, so it can be tried only once the game is over");
            of_move(Refusal::wrong_status(why))
        };
        let is_over = || of_move(Refusal::new(ErrorReason::IllegalMove, "the game has ended"));
        let seat = self.mover()?.ok_or_else(is_over)?;

        let mut chance = Chance::new(Seed::Fixed(0), "line", at as u64);
        let event = self.board.decide(seat, chosen, &mut chance).map_err(of_move)?;
        if self.is_running && chance.is_used() {
            return Err(too_soon("draws chance"));
        }
        self.board.evolve(Some(seat), &event).map_err(Refusal::corrupt)?;
        while let Some(event) = self.board.follow_up(&mut chance)? {
            if self.is_running {
                return Err(too_soon("ends a phase"));
            }
            self.board.evolve(None, &event).map_err(Refusal::corrupt)?;
        }
        Ok(())
    }
}
