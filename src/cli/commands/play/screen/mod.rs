//! What the people at the keyboard know of a game, and how they are shown it.

mod chat;
mod news;
mod seats;

use std::{
    collections::{HashMap, HashSet},
    mem,
    time::Instant,
};

use super::{
    clock,
    input::{self, Input},
    phase,
};
use crate::{
    api::{self as pb, game::Status, seat::Occupant},
    cli::{
        calls::{
            client::{Games, as_seat, as_spectator},
            connection::{Caller, ConnectionFlags},
        },
        failure::Failure,
        flags::presets::Preset,
        output::console::{BOLD, Console, PLAIN},
        records::pace::paced,
    },
    custom::with_stand_ins,
    games::{
        names::{printable, seat_name},
        narration::{changes_board, offer},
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
    /// As it was last presented to the seat that input is for.
    view: pb::Game,
    /// The turns that may decide which seat that is.
    to_move: Vec<u32>,
    may_move: Vec<u32>,
    /// Public sentences that have not been shown.
    news: Vec<String>,
    /// The event after which the news began, and the last that each seat has read since.
    pub news_start: u32,
    read_up_to: HashMap<u32, u32>,
    needs_board: bool,
    last_board: String,
    /// When players share the keyboard, the seat whose secrets may be on the screen.
    revealed_seat: Option<u32>,
    /// The seats that get the keyboard next, whether or not they are to move.
    called: Vec<u32>,
    /// This phase has called every seat.
    is_in_round: bool,
    /// The event that ended that phase, and the position after it, until the round is over.
    postponed: Option<(pb::Event, pb::Game)>,
    /// The numbers of the messages that were typed here, until the stream brings them.
    echoed: HashSet<u32>,
    /// A message has pushed the prompt off the last line.
    owes_prompt: bool,
}

impl<'a> Screen<'a> {
    pub fn new(caller: &'a Caller, connection: &'a ConnectionFlags, game: pb::Game) -> Self {
        Self {
            caller,
            connection,
            console: Console::new(),
            game,
            received: Instant::now(),
            view: pb::Game::default(),
            to_move: Vec::new(),
            may_move: Vec::new(),
            news: Vec::new(),
            news_start: 0,
            read_up_to: HashMap::new(),
            needs_board: true,
            last_board: String::new(),
            revealed_seat: None,
            called: Vec::new(),
            is_in_round: false,
            postponed: None,
            echoed: HashSet::new(),
            owes_prompt: false,
        }
    }

    /// Loads the game at `game.sequence`, so that the feed tells of any bot's move since, and says
    /// how others can join.
    pub async fn open(&mut self, game: &pb::Game) -> Result<(), Failure> {
        self.set_game(self.caller.client.game(&game.id, game.sequence, as_spectator()).await?);
        self.news_start = game.sequence.saturating_sub(game.seats.len() as u32);
        (self.read_up_to, self.revealed_seat, self.echoed) = Default::default();
        self.redraw();
        let (name, id) = (Preset::name_of(&self.game), printable(&game.id));
        self.console.say(format!("{BOLD}Game {id}{BOLD:#} of {name}."))?;
        if self.game.outcome.is_some() {
            return Ok(());
        }
        if self.game.seats.iter().any(|seat| seat.occupant.is_none()) {
            self.console.say(self.invitation(game))?;
        }
        let is_creator = self.caller.player_id.as_ref() == Some(&game.creator_id);
        let is_rated = game.settings.as_ref().is_some_and(|settings| settings.rated);
        if is_creator && !is_rated && game.status() == Status::Waiting {
            self.console
                .say("Type start to begin with whoever has come, or start strong for bots.")?;
        }
        self.console.say(match self.seat() {
            Some(_) => "Type help for the rules and the commands.",
            None => "You are watching. Ctrl-C leaves.",
        })
    }

    /// How the open seats get taken. `game` is as the caller sees it, so it may hold the code.
    fn invitation(&self, game: &pb::Game) -> String {
        let Some(flags) = self.connection.for_friends() else {
            return "Friends join through a server. Quit, start `tidelog serve` on this\n\
                    database, and resume with --server."
                .into();
        };
        let (id, code) = (printable(&game.id), printable(&game.join_code));
        let join = |how: String| {
            format!("A friend joins with:\n  tidelog play {how}{flags} --name THEIR_NAME")
        };
        match self.ladder() {
            Some(ladder) => format!("The ladder {} looks for players.", printable(ladder)),
            None if !code.is_empty() => {
                format!("The join code is {BOLD}{code}{BOLD:#}. {}", join(format!("--code {code}")))
            }
            None if game.settings.as_ref().is_some_and(|settings| settings.join_by_code) => {
                format!("A seat needs the join code:\n  tidelog play --code CODE{flags}")
            }
            None => join(format!("--game {id}")),
        }
    }

    pub fn ladder(&self) -> Option<&str> {
        self.game.settings.as_ref().map(|it| it.ladder.as_str()).filter(|name| !name.is_empty())
    }

    fn set_game(&mut self, game: pb::Game) {
        self.to_move.clone_from(&game.seats_to_move);
        self.may_move.clone_from(&game.seats_that_may_move);
        (self.game, self.received) = (game, Instant::now());
    }

    pub fn learn(&mut self, event: &pb::Event, game: pb::Game) {
        if phase::name(&game) != phase::name(&self.game) {
            if self.is_in_round && !self.called.is_empty() && !phase::is_timeout(event) {
                self.postponed = Some((event.clone(), game));
                return;
            }
            (self.is_in_round, self.called) = (false, Vec::new());
        }
        self.set_game(game);
        let own = self.own_seats();
        self.called.retain(|seat| own.contains(seat));
        self.needs_board |= changes_board(event);
        self.recall(event);
    }

    pub fn redraw(&mut self) {
        (self.needs_board, self.last_board) = (true, String::new());
    }

    fn is_presented_among(&self, seats: &[u32]) -> bool {
        !self.is_behind() && self.seat().is_some_and(|seat| seats.contains(&seat))
    }

    pub fn is_own_turn(&self) -> bool {
        self.is_presented_among(&self.view.seats_to_move)
    }

    /// Whether the seat may move though nobody waits for it.
    pub fn may_move(&self) -> bool {
        self.is_presented_among(&self.view.seats_that_may_move)
    }

    pub fn can_undo(&self) -> bool {
        phase::custom_state(&self.view).is_some_and(|state| state.can_undo)
    }

    /// The seat's legal moves in a custom game, as they were last offered.
    fn choices(&self) -> impl Iterator<Item = &String> {
        let (state, seat) = (phase::custom_state(&self.view), self.seat());
        let choices = state.into_iter().flat_map(|state| &state.choices);
        choices.filter(move |it| Some(it.seat) == seat).flat_map(|it| &it.texts)
    }

    pub fn lists(&self, line: &str) -> bool {
        self.choices().any(|text| text.eq_ignore_ascii_case(line.trim()))
    }

    /// Whether it is time to prompt: all of a move's events have come, and no bot is about to move.
    pub fn is_idle(&self) -> bool {
        let game = &self.game;
        let occupant = |seat: u32| game.seats.get(seat as usize)?.occupant.as_ref();
        let is_bot = |&seat: &u32| matches!(occupant(seat), Some(Occupant::Bot(_)));
        let is_empty = |seat| matches!(occupant(seat), None | Some(Occupant::InvitedPlayerId(_)));
        match game.status() {
            Status::Waiting => (0..game.seats.len() as u32).any(is_empty),
            Status::Playing if game.seats_to_move.is_empty() => phase::deadline(game).is_some(),
            Status::Playing => !self.is_playing() || !game.seats_to_move.iter().any(is_bot),
            Status::Finished | Status::Unspecified => true,
        }
    }

    /// Whether only silence can tell that the game is at rest. A pause has no deadline and may be
    /// for a bot that is stuck, and rules that fail show no phase.
    pub fn may_rest_unseen(&self) -> bool {
        self.game.paused_until.is_some()
            || self.game.status() == Status::Playing && self.game.state.is_none()
    }

    /// The open proposal, if it awaits the caller's answer.
    pub fn offer(&self) -> Option<&pb::Proposal> {
        let seat = self.seat().filter(|&seat| !self.is_eliminated(seat))?;
        self.game.proposal.as_ref().filter(|proposal| !proposal.agreed.contains(&seat))
    }

    /// What a line means. A custom game's legal move comes before a command of the same word.
    pub fn read(&self, line: String) -> Input {
        let is_move = !self.awaits_hand_over() && self.lists(&line);
        if is_move { Input::Move(line) } else { Input::parse(line) }
    }

    /// The seat whose own board and lines may be shown.
    fn reader(&self) -> Option<u32> {
        match self.caller.seats_in(&self.game)[..] {
            [only] if self.game.kind() == pb::GameKind::Custom => Some(only),
            _ => self.seat().filter(|_| self.game.outcome.is_none() && !self.is_public()),
        }
    }

    /// Shows what is new, and asks for what comes next.
    pub async fn present(&mut self) -> Result<(), Failure> {
        self.find_seat().await?;
        let seat = self.seat().filter(|_| self.game.outcome.is_none());
        if let Some(seat) = seat.filter(|_| self.awaits_hand_over()) {
            // The news stays, for the next player to read under their board.
            self.news.iter().try_for_each(|line| self.console.tell(PLAIN, line))?;
            let name = seat_name(&self.game, seat);
            return self.ask(&format!("Hand over to {name}, who types ready."));
        }
        // Until the start a seat has no secrets, and its number may change at any moment.
        let has_started = self.game.status() != Status::Waiting;
        self.view = match seat.or(self.reader()).filter(|_| has_started) {
            Some(seat) => {
                self.caller.client.game(&self.game.id, self.game.sequence, as_seat(seat)).await?
            }
            None => self.game.clone(),
        };
        if mem::take(&mut self.needs_board) {
            self.draw_board().await?;
        }
        // A seat's own lines need a hand-over even in a game that has no other secrets.
        let reader = self.reader().filter(|_| !self.is_shared() || self.revealed_seat.is_some());
        let (news, elapsed) = (self.take_news(reader).await?, self.received.elapsed());
        let times = [clock::reserves, clock::phase, clock::pause].map(|it| it(&self.game, elapsed));
        for line in news.iter().chain(times.iter().flatten()) {
            self.console.tell(PLAIN, line)?;
        }
        if let Some(proposal) = self.offer() {
            let proposer = seat_name(&self.game, proposal.agreed.first().copied().unwrap_or(0));
            let offer = offer(proposal.kind(), proposal.pause);
            self.console.tell(BOLD, &format!("{proposer} {offer}: accept or decline?"))?;
        }
        let standing = picture::standing(&with_stand_ins(), &self.game);
        match seat {
            Some(seat) => self.ask(&self.question(seat, standing)),
            None if self.is_in_round => self.ask(&format!("{standing} Type seat N to look again.")),
            None => self.console.tell(BOLD, &standing),
        }
    }

    async fn draw_board(&mut self) -> Result<(), Failure> {
        let (game, viewpoint) = match self.reader() {
            Some(seat) => (&self.view, as_seat(seat)),
            None => (&self.game, as_spectator()),
        };
        let board = paced(async || self.caller.client.board(game, viewpoint.clone()).await).await?;
        // Within a phase, many moves change nothing that this viewer sees.
        if board != self.last_board || phase::name(&self.game).is_empty() {
            self.console.say(format!("\n{board}\n"))?;
        }
        self.last_board = board;
        Ok(())
    }

    fn question(&self, seat: u32, standing: String) -> String {
        let known = if self.is_public() { &self.game } else { &self.view };
        let is_awaited = self.is_presented_among(&known.seats_to_move);
        let name = seat_name(known, seat);
        let prompt = with_stand_ins().kind_of(known).map(|kind| kind.render.prompt(known, seat));
        let question = match prompt {
            Some(prompt) if is_awaited => format!("{name}: {prompt}"),
            Some(prompt) if self.is_presented_among(&known.seats_that_may_move) => {
                format!("{standing} {name}, only if you like: {prompt}")
            }
            _ if !self.is_playing() => format!("{standing} You are out, and quit costs nothing."),
            _ => standing,
        };
        let can_pass = !(self.called.is_empty() || is_awaited && self.is_in_round);
        match can_pass && self.console.is_screen {
            true => format!("{}. Enter passes the keyboard on.", question.trim_end_matches('.')),
            false => question,
        }
    }

    fn ask(&mut self, question: &str) -> Result<(), Failure> {
        self.console.tell(BOLD, question)?;
        self.prompt()
    }

    pub fn prompt(&mut self) -> Result<(), Failure> {
        self.owes_prompt = false;
        self.console.prompt(self.countdown().unwrap_or_default())
    }

    fn countdown(&self) -> Option<String> {
        let to_move = &self.game.seats_to_move;
        let own = self.seat().filter(|seat| to_move.contains(seat));
        clock::countdown(&self.game, own.or(to_move.first().copied()), self.received.elapsed())
    }

    pub fn tick(&mut self) -> Result<(), Failure> {
        if self.owes_prompt {
            return self.prompt();
        }
        self.countdown().map_or(Ok(()), |countdown| self.console.update_prompt(&countdown))
    }

    /// A custom game's own account of its rules. Only a game that is on offer has one.
    async fn about(&self) -> Result<String, Failure> {
        if self.game.kind() != pb::GameKind::Custom {
            return Ok(String::new());
        }
        let (name, request) = (Preset::name_of(&self.game), pb::ListCustomGamesRequest {});
        let offered = self.caller.client.games(Games::list_custom_games, request).await?.games;
        Ok(match offered.into_iter().find(|game| game.name == name) {
            Some(game) if !game.about.is_empty() => format!("{}\n\n", game.about),
            None if self.connection.for_friends().is_none() => {
                "For the rules, name the script when you resume: tidelog play FILE --game ID\n\n"
                    .into()
            }
            _ => String::new(),
        })
    }

    pub async fn help(&mut self) -> Result<(), Failure> {
        let mut help = self.about().await?;
        help.extend(with_stand_ins().kind_of(&self.game).map(|kind| kind.render.help(&self.game)));
        // The prompt names only the first few.
        let choices = Vec::from_iter(self.choices().map(String::as_str)).join(", ");
        if !(choices.is_empty() || self.is_public() || self.awaits_hand_over() || self.is_behind())
        {
            help += &format!("\nYour moves: {choices}");
        }
        help.lines().try_for_each(|line| self.console.tell(PLAIN, line))?;
        self.console.say(format!("\n{}\n", input::HELP))
    }

    /// Prints the command that resumes or replays the game.
    pub fn say_farewell(&mut self) -> Result<(), Failure> {
        let (id, flags) = (printable(&self.game.id), printable(&self.connection.to_return()));
        let farewell = match self.game.status() {
            Status::Finished => format!("See it again with:\n  tidelog replay {id}{flags}"),
            Status::Waiting if self.ladder().is_some() && self.is_playing() => format!(
                "Your seat is kept for a few seconds. Seek a game again with:\n  \
                 tidelog play --ladder {}{flags}",
                printable(self.ladder().unwrap_or_default())
            ),
            _ if !self.own_seats().is_empty() && !self.is_playing() => format!(
                "You are out, so leaving costs nothing. Watch the rest with:\n  \
                 tidelog play --game {id}{flags}"
            ),
            _ => format!("The game is saved. Resume it with:\n  tidelog play --game {id}{flags}"),
        };
        if self.revealed_seat.is_some() && self.is_hot_seat() {
            self.console.wipe()?;
        }
        let is_running = self.countdown().is_some() && self.is_playing();
        if is_running && self.connection.for_friends().is_some() {
            self.console.say("The clock keeps running.")?;
        }
        self.console.say(farewell)
    }
}
