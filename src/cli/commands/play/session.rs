//! The loop of `tidelog play`: follow the game, carry out what is typed, and offer a rematch.

use std::{pin::pin, time::Duration};

use tokio::time::{Instant, sleep, sleep_until};

use super::{
    input::Input,
    link::{Link, News},
    phase,
    screen::Screen,
};
use crate::{
    api::{self as pb, ErrorReason, event::Kind as EventKind, game::Status, proposal::Kind},
    cli::{
        calls::{
            client::{CallError, Games, as_spectator, fresh_id},
            connection::{Caller, ConnectionFlags},
        },
        failure::Failure,
        flags::clock::span,
        output::console::PLAIN,
    },
    games::names::printable,
};

/// How often the countdown in the prompt is redrawn.
const TICK: Duration = Duration::from_millis(250);
/// While a phase's time runs, a person waits no longer than this for bots to move first.
const PATIENCE_WITH_BOTS: Duration = Duration::from_secs(1);
/// A finished game has no stream, so a rematch is looked for this often.
const REMATCH_POLL: Duration = Duration::from_secs(2);

pub struct Session<'a> {
    caller: &'a Caller,
    pub screen: Screen<'a>,
    /// The pause between moves that the caller only watches.
    delay: Duration,
    /// The latest sequence that a reply has named. No prompt is shown until its event has come.
    awaited: u32,
    /// Input that has been read, but not yet carried out.
    held: Option<Input>,
    /// That input was sent once, and met a position that had changed.
    is_retry: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        caller: &'a Caller,
        connection: &'a ConnectionFlags,
        game: pb::Game,
        delay: Duration,
    ) -> Self {
        Self {
            caller,
            screen: Screen::new(caller, connection, game),
            delay,
            awaited: 0,
            held: None,
            is_retry: false,
        }
    }

    /// Returns when the caller leaves.
    pub async fn run(&mut self) -> Result<(), Failure> {
        let mut next = Some(self.screen.game.clone());
        while let Some(game) = next {
            (self.awaited, self.held) = (0, None);
            self.screen.open(&game).await?;
            self.recall_last_round().await?;
            let mut link = Link::new(&self.caller.client, &self.screen.game);
            self.play(&mut link).await?;
            next = self.offer_rematch(&mut link).await?;
        }
        Ok(())
    }

    async fn recall_last_round(&mut self) -> Result<(), Failure> {
        let game = &self.screen.game;
        let request = pb::ReplayGameRequest {
            game_id: game.id.clone(),
            after_sequence: self.screen.news_start,
            to_sequence: game.sequence,
            viewpoint: as_spectator(),
            events_only: true,
            ..Default::default()
        };
        let steps = self.caller.client.replay(request).await?;
        self.screen.recall_round(steps.into_iter().filter_map(|step| step.event).collect());
        Ok(())
    }

    /// Returns when the game is over, or when the caller leaves it.
    async fn play(&mut self, link: &mut Link<'_>) -> Result<(), Failure> {
        let (mut is_presented, mut next_frame) = (false, Instant::now());
        let (mut last_idle, mut is_quiet) = (Instant::now(), false);
        loop {
            let (is_playing, is_typed) = (self.screen.is_playing(), self.screen.console.is_typed);
            let is_pressed = is_typed
                && phase::deadline(&self.screen.game).is_some()
                && last_idle.elapsed() >= PATIENCE_WITH_BOTS;
            let is_at_rest =
                self.screen.is_idle() || is_pressed || is_quiet && self.screen.may_rest_unseen();
            let is_idle =
                self.screen.is_behind() || is_at_rest && self.screen.game.sequence >= self.awaited;
            if self.screen.is_idle() || phase::deadline(&self.screen.game).is_none() {
                last_idle = Instant::now();
            }
            if is_idle && !is_presented {
                self.screen.present().await?;
                is_presented = true;
                if !is_playing {
                    next_frame = Instant::now().checked_add(self.delay).unwrap_or(next_frame);
                }
            }
            if self.screen.game.status() == Status::Finished {
                return Ok(());
            }
            let is_due = self.held.as_ref().is_some_and(|input| self.is_due(input));
            match self.held.take_if(|_| is_idle && is_due) {
                Some(Input::Quit) => return Ok(()),
                Some(input) => {
                    self.carry_out(input, link).await?;
                    is_presented = false;
                    continue;
                }
                None => {}
            }
            let listens =
                is_idle && self.held.is_none() && (self.screen.seat().is_some() || is_typed);
            let paced = async {
                if Instant::now() < next_frame {
                    sleep_until(next_frame).await;
                }
                link.next().await
            };
            tokio::select! {
                biased;
                news = paced, if !self.screen.is_behind() => match news? {
                    News::Step(step) => {
                        let (event, game) = *step;
                        self.learn(&event, game)?;
                        (is_presented, is_quiet) = (false, false);
                    }
                    News::Said(message) => self.screen.hear(&message)?,
                    News::ChatRefused(why) => {
                        self.screen.interject(&format!("The chat cannot be shown: {why}"))?;
                    }
                },
                line = self.screen.console.line(), if listens => {
                    self.held = Some(line.map_or(Input::Quit, |line| self.screen.read(line)));
                    self.is_retry = false;
                }
                () = sleep(TICK) => {
                    self.screen.tick()?;
                    is_quiet = true;
                }
            }
        }
    }

    /// A script cannot see whose turn it is, so each of its moves is held until it can be made.
    fn is_due(&self, input: &Input) -> bool {
        let screen = &self.screen;
        let is_optional =
            matches!(input, Input::Move(text) if screen.may_move() && screen.lists(text));
        !input.needs_turn()
            || screen.console.is_typed
            || screen.is_own_turn()
            || is_optional
            || !screen.is_playing()
    }

    fn learn(&mut self, event: &pb::Event, game: pb::Game) -> Result<(), Failure> {
        // The same words may be a move of the next phase too, with another meaning.
        let is_late = self.is_retry && phase::name(&game) != phase::name(&self.screen.game);
        if self.held.take_if(|_| is_late).is_some() {
            self.screen.console.tell(PLAIN, "That came too late: the phase has ended.")?;
        }
        let spoils_move = match &event.kind {
            Some(EventKind::TimedOut(_)) => event.seat == self.screen.seat(),
            Some(EventKind::TakenBack(back)) => back.restarts_turn,
            _ => false,
        };
        // Drop a held move whose turn has timed out or been taken back.
        self.held.take_if(|input| spoils_move && input.needs_turn());
        self.screen.learn(event, game);
        Ok(())
    }

    /// If the server refuses the input, this prints why, and the game goes on.
    async fn carry_out(&mut self, input: Input, link: &mut Link<'_>) -> Result<(), Failure> {
        let reply = match (&input, self.screen.seat()) {
            (Input::Ready, _) if self.screen.awaits_hand_over() => {
                self.screen.hand_over();
                Ok(None)
            }
            (Input::Ready, _) => Ok(None),
            (Input::Nothing, _) => {
                self.screen.pass_on();
                Ok(None)
            }
            (Input::Help, _) => return self.screen.help().await,
            (Input::Say(text), _) => return self.say(text).await,
            (Input::Start(_), _) if self.caller.player_id.is_none() => {
                Ok(Some("only its creator can start the game".into()))
            }
            (&Input::Start(bot), _) => self.start(bot).await.map(|()| None),
            (&Input::Seat(seat), _) => {
                Ok((!self.screen.call(seat)).then(|| format!("seat {seat} is not yours to play")))
            }
            _ if self.screen.awaits_hand_over() => Ok(Some("type ready first, or quit".into())),
            (Input::Board, _) => {
                self.screen.redraw();
                Ok(None)
            }
            _ if self.screen.is_behind() => {
                Ok(Some("not now; Enter passes the keyboard on".into()))
            }
            (_, None) if self.screen.is_playing() => Ok(Some("type seat N first".into())),
            (_, None) => Ok(Some("you are only watching; quit leaves".into())),
            _ if !(self.screen.is_playing() || input.needs_turn() && self.screen.may_move()) => {
                Ok(Some("you are out of the game, and can watch on or quit".into()))
            }
            (Input::Undo, Some(seat)) if !self.screen.can_undo() => {
                self.send(&Input::Propose(Kind::Takeback), seat, link).await
            }
            (_, Some(seat)) => self.send(&input, seat, link).await,
        };
        let remark = match reply {
            Ok(None) => return Ok(()),
            Ok(Some(remark)) => remark,
            // Something else came first, such as a timeout or another seat's resignation.
            Err(error) if error.is(ErrorReason::StaleSequence) => {
                (self.awaited, self.held) = (self.screen.game.sequence + 1, Some(input));
                self.is_retry = true;
                return Ok(());
            }
            Err(error) if is_fatal(&error) => return Err(error.into()),
            // The reason may list the seat's legal moves.
            Err(error)
                if error.is(ErrorReason::IllegalMove)
                    && self.screen.is_public()
                    && self.screen.game.kind() == pb::GameKind::Custom =>
            {
                "that is not a legal move".into()
            }
            Err(error) if input.may_be_mistyped() => format!("{error}; help lists the commands"),
            Err(error) => error.to_string(),
        };
        match input {
            // A hint is not wrapped, so that it can be pasted as a move.
            Input::Hint => self.screen.console.say(printable(&capitalised(&remark))),
            _ => self.screen.console.tell(PLAIN, &capitalised(&remark)),
        }
    }

    async fn say(&mut self, text: &str) -> Result<(), Failure> {
        let remark = if self.caller.player_id.is_none() {
            "Only a player can write. Play a game here, or sign in, and come back.".into()
        } else if text.is_empty() {
            "Add your words, as in: say good luck".into()
        } else {
            match self.caller.client.say(&self.screen.game.id, text).await {
                Ok(message) => return self.screen.echo(&message),
                Err(error) if is_fatal(&error) => return Err(error.into()),
                Err(error) => format!("That was not sent: {error}"),
            }
        };
        self.screen.console.tell(PLAIN, &remark)
    }

    async fn start(&mut self, bot: pb::BotLevel) -> Result<(), CallError> {
        let (game_id, request_id) = (self.screen.game.id.clone(), fresh_id());
        let request = pb::StartGameRequest { game_id, bot: bot.into(), request_id };
        let started = self.caller.client.games(Games::start_game, request).await?;
        self.awaited = started.game.map_or(0, |game| game.sequence);
        Ok(())
    }

    /// Returns a remark, if there is one to make.
    async fn send(
        &mut self,
        input: &Input,
        seat: u32,
        link: &mut Link<'_>,
    ) -> Result<Option<String>, CallError> {
        let (client, game, offer) = (&self.caller.client, &self.screen.game, self.screen.offer());
        let (game_id, seat, request_id) = (game.id.clone(), Some(seat), fresh_id());
        let answer = match input {
            Input::Answer { accept } => offer.map(|offer| (offer.sequence, *accept)),
            // Proposing what another seat has proposed accepts it. Not so a takeback, since each
            // seat's undoes a different move.
            Input::Propose(kind) if *kind != Kind::Takeback => {
                offer.filter(|offer| offer.kind() == *kind).map(|offer| (offer.sequence, true))
            }
            Input::Pause(length) => offer
                .filter(|offer| offer.pause.is_some() && offer.pause == span(length, "m").ok())
                .map(|offer| (offer.sequence, true)),
            _ => None,
        };
        let changed = match (input, answer) {
            (_, Some((proposal_sequence, accept))) => {
                let request = pb::AnswerProposalRequest {
                    game_id,
                    seat,
                    proposal_sequence,
                    accept,
                    request_id,
                };
                client.games(Games::answer_proposal, request).await?.game
            }
            (Input::Resign | Input::Propose(Kind::Abort), _)
                if game.status() == Status::Waiting =>
            {
                let is_creator = self.caller.player_id.as_ref() == Some(&game.creator_id);
                client.games(Games::leave_game, pb::LeaveGameRequest { game_id, seat }).await?;
                let left = client.game(&game.id, 0, None).await?;
                let has_called_it_off = is_creator && left.status() == Status::Finished;
                self.held = (!has_called_it_off).then_some(Input::Quit);
                Some(left)
            }
            (Input::Resign, _) => {
                let request = pb::ResignRequest { game_id, seat, request_id };
                client.games(Games::resign, request).await?.game
            }
            (Input::Propose(kind), _) => {
                let seat =
                    if *kind == Kind::Takeback { self.screen.last_mover().or(seat) } else { seat };
                let request = pb::ProposeRequest {
                    game_id,
                    seat,
                    kind: (*kind).into(),
                    request_id,
                    pause: None,
                };
                client.games(Games::propose, request).await?.game
            }
            (Input::Pause(length), _) => {
                let Ok(pause) = span(length, "m") else {
                    return Ok(Some("say for how long, as in pause 5m".into()));
                };
                let (kind, pause) = (Kind::Pause.into(), Some(pause));
                let request = pb::ProposeRequest { game_id, seat, kind, request_id, pause };
                client.games(Games::propose, request).await?.game
            }
            (Input::Undo, _) => {
                let request = pb::UndoMoveRequest { game_id, seat, request_id };
                client.games(Games::undo_move, request).await?.game
            }
            (Input::Move(text), _) => {
                let request = pb::MakeMoveRequest {
                    game_id,
                    seat,
                    r#move: Some(pb::Move { kind: Some(pb::r#move::Kind::Text(text.clone())) }),
                    request_id,
                    seen_sequence: game.sequence,
                    ..Default::default()
                };
                self.awaited = link.make_move(request).await?;
                self.screen.note_own_move();
                return Ok(None);
            }
            (Input::Hint, _) => {
                let request = pb::SuggestMoveRequest { game_id, seat, ..Default::default() };
                let hint = client.games(Games::suggest_move, request).await?.text;
                return Ok(Some(format!("hint: {hint}")));
            }
            (Input::Rematch, _) => return Ok(Some("a rematch comes once the game is over".into())),
            _ => return Ok(Some("no offer awaits your answer".into())),
        };
        self.awaited = changed.map_or(0, |game| game.sequence);
        Ok(None)
    }

    /// The rematch, if the game is over and the caller asks for one. Until then, the talk goes on.
    async fn offer_rematch(&mut self, link: &mut Link<'_>) -> Result<Option<pb::Game>, Failure> {
        let (caller, game) = (self.caller, self.screen.game.clone());
        let was_played = game.status() == Status::Finished && game.state.is_some();
        if !was_played || caller.seats_in(&game).is_empty() {
            return Ok(None);
        }
        let has_rematch = self.screen.ladder().is_none();
        let mut asking = pin!(async {
            while caller.client.game(&game.id, 0, None).await?.rematch_id.is_empty() {
                sleep(REMATCH_POLL).await;
            }
            Ok::<_, CallError>(())
        });
        let (mut looks_for_rematch, mut has_chat) = (has_rematch, true);
        'offer: loop {
            self.screen.console.say(match has_rematch {
                true => "Type rematch to play again, or press Enter to leave.",
                false => "Press Enter to leave.",
            })?;
            self.screen.prompt()?;
            let input = loop {
                tokio::select! {
                    biased;
                    line = self.screen.console.line() => break line.map_or(Input::Quit, Input::parse),
                    asked = &mut asking, if looks_for_rematch => {
                        looks_for_rematch = false;
                        if asked.is_ok() {
                            self.screen.console.say("A rematch has been asked for.")?;
                            continue 'offer;
                        }
                    }
                    news = link.next(), if has_chat => match news {
                        Ok(News::Said(message)) => self.screen.hear(&message)?,
                        Ok(_) => {}
                        Err(_) => has_chat = false,
                    },
                    () = sleep(TICK) => self.screen.tick()?,
                }
            };
            match input {
                Input::Rematch | Input::Answer { accept: true } if has_rematch => break,
                Input::Say(text) => self.say(&text).await?,
                Input::Nothing | Input::Quit | Input::Answer { accept: false } => return Ok(None),
                // A person may have typed one more move after the game ended.
                _ if self.screen.console.is_typed => {}
                _ => return Ok(None),
            }
        }
        let request = pb::RematchGameRequest { game_id: game.id.clone() };
        Ok(caller.client.games(Games::rematch_game, request).await?.game)
    }
}

/// Whether every other call would fail too, so that the session must end.
fn is_fatal(error: &CallError) -> bool {
    use ErrorReason::{CorruptLog, GameNotFound, InvalidToken, TryAgain, UnknownRules};
    matches!(
        error.reason,
        None | Some(TryAgain | InvalidToken | GameNotFound | CorruptLog | UnknownRules)
    )
}

fn capitalised(remark: &str) -> String {
    let mut letters = remark.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
