//! What the people at the keyboard know of a game, and how they are shown it.

use std::{mem, time::Instant};

use super::{
    clock,
    input::{self, Input},
};
use crate::{
    api::{self as pb, event::Kind as EventKind, game::Status, seat::Occupant},
    cli::{
        calls::{
            client::{as_seat, as_spectator},
            connection::{Caller, ConnectionFlags},
        },
        failure::Failure,
        flags::presets::Preset,
        output::console::{BOLD, Console, PLAIN},
    },
    custom::with_stand_ins,
    games::{
        names::{printable, seat_name},
        narration::{changes_board, offer, tell},
        picture,
    },
};

pub struct Screen<'a> {
    caller: &'a Caller,
    connection: &'a ConnectionFlags,
    pub console: Console,
    /// As a spectator sees it.
    pub game: pb::Game,
    received: Instant,
    /// Sentences about new events. They go under the next board, where a short window shows them.
    news: Vec<String>,
    pub needs_board: bool,
    /// When players share the keyboard, the seat whose secrets may be on the screen.
    revealed_seat: Option<u32>,
    /// The legal moves of a custom game, as they were last offered.
    choices: Vec<String>,
}

impl<'a> Screen<'a> {
    pub fn new(caller: &'a Caller, connection: &'a ConnectionFlags, game: pb::Game) -> Self {
        let (console, received, news) = (Console::new(), Instant::now(), Vec::new());
        Self {
            caller,
            connection,
            console,
            game,
            received,
            news,
            needs_board: true,
            revealed_seat: None,
            choices: Vec::new(),
        }
    }

    /// Loads the game at `game.sequence`, so that the feed tells of any bot's move since, and says
    /// how others can join.
    pub async fn open(&mut self, game: &pb::Game) -> Result<(), Failure> {
        self.game = self.caller.client.game(&game.id, game.sequence, as_spectator()).await?;
        (self.received, self.needs_board, self.revealed_seat) = (Instant::now(), true, None);
        let (name, id) = (Preset::name_of(&self.game), printable(&game.id));
        self.console.say(format!("{BOLD}Game {id}{BOLD:#} of {name}."))?;
        if self.game.outcome.is_some() {
            return Ok(());
        }
        if self.game.seats.iter().any(|seat| seat.occupant.is_none()) {
            self.console.say(match self.connection.for_friends() {
                Some(flags) => format!(
                    "A friend joins with:\n  tidelog play --game {id}{flags} --name THEIR_NAME"
                ),
                None => "Friends join through a server. Quit, start `tidelog serve` on this\n\
                         database, and resume with --server."
                    .into(),
            })?;
        }
        self.console.say(match self.seat() {
            Some(_) => "Type help for the rules and the commands.",
            None => "You are watching. Ctrl-C leaves.",
        })
    }

    pub fn recall(&mut self, event: &pb::Event) {
        // `present` prints the outcome under the last board.
        if !matches!(event.kind, Some(EventKind::Finished(_) | EventKind::Created(_))) {
            self.news.push(tell(&with_stand_ins(), &self.game, event));
        }
    }

    pub fn learn(&mut self, event: &pb::Event, game: pb::Game) {
        (self.game, self.received) = (game, Instant::now());
        self.needs_board |= changes_board(event);
        self.recall(event);
    }

    /// The caller's seats that are still in the game.
    fn own_seats(&self) -> Vec<u32> {
        let is_in = |&seat: &u32| self.game.seats.get(seat as usize).is_some_and(|it| !it.out);
        self.caller.seats_in(&self.game).into_iter().filter(is_in).collect()
    }

    /// The seat that input is for: of the caller's seats, one that is to move comes first.
    pub fn seat(&self) -> Option<u32> {
        let rank = |seat: &u32| {
            (!self.game.seats_to_move.contains(seat), self.revealed_seat != Some(*seat))
        };
        self.own_seats().into_iter().min_by_key(rank)
    }

    pub fn is_own_turn(&self) -> bool {
        self.seat().is_some_and(|seat| self.game.seats_to_move.contains(&seat))
    }

    /// Of the caller's seats, the one that moved last, going by the order of turns.
    pub fn last_mover(&self) -> Option<u32> {
        let (own, next) = (self.own_seats(), *self.game.seats_to_move.first()?);
        own.iter().rfind(|&&seat| seat < next).or(own.last()).copied()
    }

    /// Whether it is time to prompt: all of a move's events have come, and no bot is about to move.
    pub fn is_idle(&self) -> bool {
        let game = &self.game;
        let occupant = |seat: u32| game.seats.get(seat as usize)?.occupant.as_ref();
        let is_bot = |&seat: &u32| matches!(occupant(seat), Some(Occupant::Bot(_)));
        let is_empty = |seat| matches!(occupant(seat), None | Some(Occupant::InvitedPlayerId(_)));
        match game.status() {
            Status::Waiting => (0..game.seats.len() as u32).any(is_empty),
            Status::Playing if game.seats_to_move.is_empty() => false,
            Status::Playing => self.seat().is_none() || !game.seats_to_move.iter().any(is_bot),
            Status::Finished | Status::Unspecified => true,
        }
    }

    /// The open proposal, if it awaits the caller's answer.
    pub fn offer(&self) -> Option<&pb::Proposal> {
        let seat = self.seat()?;
        self.game.proposal.as_ref().filter(|proposal| !proposal.agreed.contains(&seat))
    }

    /// Whether people who keep secrets from each other share this screen.
    fn is_hot_seat(&self) -> bool {
        self.game.status() == Status::Playing
            && self.own_seats().len() > 1
            && match self.game.kind() {
                // The terminal lacks its rules, but only a game with secrets hides its scores.
                pb::GameKind::Custom => self.game.scores.is_empty(),
                _ => with_stand_ins()
                    .kind_of(&self.game)
                    .is_some_and(|it| it.info.seats_keep_secrets),
            }
    }

    /// What a line means. A custom game's legal move comes before a command of the same word.
    pub fn read(&self, line: String) -> Input {
        let is_move = self.choices.iter().any(|text| text.eq_ignore_ascii_case(line.trim()));
        if is_move { Input::Move(line) } else { Input::parse(line) }
    }

    pub fn awaits_hand_over(&self) -> bool {
        self.is_hot_seat() && self.console.is_screen && self.revealed_seat != self.seat()
    }

    pub fn hand_over(&mut self) {
        (self.revealed_seat, self.needs_board) = (self.seat(), true);
    }

    /// Shows what is new, and asks for what comes next.
    pub async fn present(&mut self) -> Result<(), Failure> {
        let seat = self.seat().filter(|_| self.game.outcome.is_none());
        if let Some(seat) = seat.filter(|_| self.awaits_hand_over()) {
            if self.revealed_seat.take().is_some() {
                self.console.wipe()?;
            }
            // The news stays, for the next player to read under their board.
            self.news.iter().try_for_each(|line| self.console.tell(PLAIN, line))?;
            let name = seat_name(&self.game, seat);
            return self.ask(&format!("Hand over to {name}, who types ready."));
        }
        let view = match seat {
            Some(seat) => {
                self.caller.client.game(&self.game.id, self.game.sequence, as_seat(seat)).await?
            }
            None => self.game.clone(),
        };
        if let Some(pb::game::State::Custom(state)) = &view.state {
            let own = state.choices.iter().filter(|choices| Some(choices.seat) == seat);
            self.choices = own.flat_map(|choices| choices.texts.clone()).collect();
        }
        if mem::take(&mut self.needs_board) {
            // Shared output that cannot be wiped gets the spectator's board, with no secrets.
            let is_public = self.is_hot_seat() && !self.console.is_screen;
            let board = match seat.filter(|_| !is_public) {
                Some(seat) => self.caller.client.board(&view, as_seat(seat)).await?,
                None => self.caller.client.board(&self.game, as_spectator()).await?,
            };
            self.console.say(format!("\n{board}\n"))?;
        }
        let reserves = clock::reserves(&self.game, self.received.elapsed());
        mem::take(&mut self.news)
            .iter()
            .chain(&reserves)
            .try_for_each(|it| self.console.tell(PLAIN, it))?;
        let standing = picture::standing(&self.game);
        let Some(seat) = seat else { return self.console.tell(BOLD, &standing) };
        if let Some(proposal) = self.offer() {
            let proposer = seat_name(&self.game, proposal.agreed.first().copied().unwrap_or(0));
            let question = format!(
                "{proposer} {}: accept or decline?",
                offer(proposal.kind(), proposal.pause)
            );
            self.console.tell(BOLD, &question)?;
        }
        match with_stand_ins().kind_of(&view).filter(|_| self.is_own_turn()) {
            Some(kind) => self.ask(&format!(
                "{}: {}",
                seat_name(&view, seat),
                kind.render.prompt(&view, seat)
            )),
            None => self.ask(&standing),
        }
    }

    fn ask(&mut self, question: &str) -> Result<(), Failure> {
        self.console.tell(BOLD, question)?;
        self.console.prompt(self.countdown().unwrap_or_default())
    }

    fn countdown(&self) -> Option<String> {
        let own = self.seat().filter(|_| self.is_own_turn());
        let running = own.or(self.game.seats_to_move.first().copied())?;
        clock::countdown(&self.game, running, self.received.elapsed())
    }

    pub fn tick(&self) -> Result<(), Failure> {
        self.countdown().map_or(Ok(()), |countdown| self.console.update_prompt(&countdown))
    }

    pub fn help(&mut self) -> Result<(), Failure> {
        let rules = with_stand_ins().kind_of(&self.game).map(|kind| kind.render.help(&self.game));
        rules.unwrap_or_default().lines().try_for_each(|line| self.console.tell(PLAIN, line))?;
        self.console.say(format!("\n{}\n", input::HELP))
    }

    /// Prints the command that resumes or replays the game.
    pub fn say_farewell(&mut self) -> Result<(), Failure> {
        let (id, flags) = (printable(&self.game.id), printable(&self.connection.to_return()));
        let farewell = match self.game.status() {
            Status::Finished => format!("See it again with:\n  tidelog replay {id}{flags}"),
            _ => format!("The game is saved. Resume it with:\n  tidelog play --game {id}{flags}"),
        };
        if self.revealed_seat.is_some() && self.is_hot_seat() {
            self.console.wipe()?;
        }
        if self.countdown().is_some() && self.connection.for_friends().is_some() {
            self.console.say("The clock keeps running.")?;
        }
        self.console.say(farewell)
    }
}
