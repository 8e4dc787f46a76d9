//! Checks what a game is to be created with.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    GameId, JoinCode, Kind, Occupant, PlayerId, Refusal, Registry, TournamentId,
    clocks::seat_clock::TimeControl,
    kinds::{board::Board, kind::Opening},
    rating::Ladder,
    read_bot_level,
};
use crate::{
    api::{self as pb, ErrorReason, seat_request, settings::Visibility},
    limits::{MAX_LABEL_KEY_BYTES, MAX_LABEL_VALUE_BYTES, MAX_LABELS},
    rules::{Chance, InvalidField, Seat},
};

/// Settings that passed every check, with the board that they lay out.
pub(super) struct CheckedSettings {
    pub kind: Arc<Kind>,
    pub board: Box<dyn Board>,
    is_scripted: bool,
    is_standard: bool,
    pub clock: Option<TimeControl>,
    /// With defaults filled in. `rules` is unset, since the board holds the rules.
    pub settings: pb::Settings,
}

impl CheckedSettings {
    pub fn new(
        games: &Registry,
        settings: &pb::Settings,
        seats: usize,
        chance: &mut Chance,
    ) -> Result<Self, InvalidField> {
        let (kind, rules) =
            games.owner_of(settings).zip(settings.rules.as_ref()).ok_or_else(|| no_rules(games))?;
        if !kind.info.seats.contains(&seats) {
            let (name, (least, most)) = (&kind.info.name, kind.info.seats.clone().into_inner());
            let wanted =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(InvalidField::new(
                "seats",
                format!("{name} has {wanted} seats, not {seats}"),
            ));
        }
        let first = Seat::new(settings.first_seat.unwrap_or(0), seats).ok_or_else(|| {
            InvalidField::new(
                "settings.first_seat",
                format!("must be a seat from 0 to {}", seats - 1),
            )
        })?;
        let visibility = match Visibility::try_from(settings.visibility) {
            Ok(Visibility::Unspecified) => Visibility::Unlisted,
            Ok(visibility) => visibility,
            Err(_) => {
                let problem = "must be unlisted, public or private";
                return Err(InvalidField::new("settings.visibility", problem));
            }
        };
        check_labels("settings.labels", &settings.labels)?;
        if !settings.ladder.is_empty() {
            Ladder::check_name("settings.ladder", &settings.ladder)?;
        }
        let clock = settings.clock.as_ref().map(TimeControl::read).transpose()?;
        let Opening { board, is_scripted, is_standard } =
            (kind.set_up)(rules, seats, first, chance)?;
        let settings = pb::Settings {
            visibility: visibility.into(),
            first_seat: settings.first_seat,
            clock: clock.as_ref().map(TimeControl::write),
            rated: settings.rated,
            labels: settings.labels.clone(),
            join_by_code: settings.join_by_code,
            ladder: settings.ladder.clone(),
            rules: None,
        };
        Ok(Self { kind, board, is_scripted, is_standard, clock, settings })
    }

    /// Refuses a new game that needs a bot which its rules cannot offer.
    fn check_bots(&self, seats: &[Occupant]) -> Result<(), InvalidField> {
        for (at, seat) in seats.iter().enumerate() {
            let field = format!("seats[{at}].bot");
            seat.bot().map_or(Ok(()), |level| self.kind.check_bot(&field, level))?;
        }
        match self.clock.is_some_and(|clock| clock.auto_move) {
            true => self.kind.check_bot("settings.clock.on_timeout", pb::BotLevel::Random),
            false => Ok(()),
        }
    }

    pub fn whole_settings(&self) -> pb::Settings {
        pb::Settings { rules: Some(self.board.rules()), ..self.settings.clone() }
    }
}

fn no_rules(games: &Registry) -> InvalidField {
    let arm = |game: &Arc<Kind>| game.id.as_str_name().trim_start_matches("GAME_KIND_");
    let mut arms: Vec<String> = games.iter().map(arm).map(str::to_lowercase).collect();
    arms.dedup();
    InvalidField::new("settings.rules", format!("choose a game: set one of {}", arms.join(", ")))
}

pub fn check_labels(field: &str, labels: &BTreeMap<String, String>) -> Result<(), InvalidField> {
    let problem = if labels.len() > MAX_LABELS {
        format!("there are more than the limit of {MAX_LABELS} labels")
    } else if labels.keys().any(|key| !(1..=MAX_LABEL_KEY_BYTES).contains(&key.len())) {
        format!("a key is empty, or longer than the limit of {MAX_LABEL_KEY_BYTES} bytes")
    } else if labels.values().any(|value| value.len() > MAX_LABEL_VALUE_BYTES) {
        format!("a value is longer than the limit of {MAX_LABEL_VALUE_BYTES} bytes")
    } else if labels.keys().chain(labels.values()).any(|text| text.contains(char::is_control)) {
        "must not hold control characters".into()
    } else {
        return Ok(());
    };
    Err(InvalidField::new(field, problem))
}

/// What a new match's `created` event will hold.
#[derive(Clone)]
pub struct Setup {
    /// With every default filled in.
    pub settings: pb::Settings,
    pub seats: Vec<Occupant>,
    pub creator: PlayerId,
    pub scripted: bool,
    pub parent: Option<GameId>,
    pub tournament: Option<TournamentId>,
    pub seed: Option<u64>,
    /// Whether chance had a part in the settings, as in a generated map.
    pub has_random_settings: bool,
}

impl Setup {
    /// Checks a request for a game. It may run the game's rules.
    pub fn new(
        games: &Registry,
        creator: &PlayerId,
        settings: &pb::Settings,
        seats: Vec<Occupant>,
        seed: Option<u64>,
    ) -> Result<Self, Refusal> {
        let settings = games.with_offered_version(settings)?;
        let (setup, checked) = Self::checked(games, creator, &settings, seats, seed)?;
        settings.rules.iter().try_for_each(|it| checked.kind.messages.check_new_settings(it))?;
        checked.board.try_start()?;
        Ok(setup)
    }

    /// Like [`Self::new`], for rules that come from a stored game. They keep their version.
    pub fn inherited(
        games: &Registry,
        creator: &PlayerId,
        settings: &pb::Settings,
        seats: Vec<Occupant>,
        seed: Option<u64>,
    ) -> Result<Self, Refusal> {
        Ok(Self::checked(games, creator, settings, seats, seed)?.0)
    }

    /// The same game under the version of its rules that is offered now, which may refuse it.
    pub fn renewed(self, games: &Registry) -> Result<Self, Refusal> {
        let settings = games.with_offered_version(&self.settings)?;
        if settings != self.settings {
            let checked =
                CheckedSettings::new(games, &settings, self.seats.len(), &mut games.chance())?;
            checked.check_bots(&self.seats)?;
            checked.board.try_start()?;
            let renewed = Self { settings, ..self };
            // A rematch chooses its first seat, which no other rated game may.
            let unchosen = pb::Settings { first_seat: None, ..renewed.settings.clone() };
            if unchosen.rated {
                Self { settings: unchosen, ..renewed.clone() }.check_rated(&checked)?;
            }
            return Ok(renewed);
        }
        Ok(self)
    }

    fn checked(
        games: &Registry,
        creator: &PlayerId,
        settings: &pb::Settings,
        seats: Vec<Occupant>,
        seed: Option<u64>,
    ) -> Result<(Self, CheckedSettings), Refusal> {
        let mut chance = Chance::new(games.seed(seed), "settings", 0);
        let checked = CheckedSettings::new(games, settings, seats.len(), &mut chance)?;
        checked.kind.check_has_rules()?;
        checked.check_bots(&seats)?;
        let setup = Self {
            settings: checked.whole_settings(),
            seats,
            creator: creator.clone(),
            scripted: seed.is_some() || checked.is_scripted,
            parent: None,
            tournament: None,
            seed,
            has_random_settings: chance.is_used(),
        };
        if settings.visibility() == Visibility::Private && setup.seats.contains(&Occupant::Open) {
            let problem = "a private game has no open seat; invite a player to each";
            return Err(Refusal::invalid("seats", problem));
        }
        if settings.rated {
            setup.check_rated(&checked)?;
        }
        Ok((setup, checked))
    }

    pub fn read_seats(
        requests: &[pb::SeatRequest],
        caller: &PlayerId,
    ) -> Result<Vec<Occupant>, Refusal> {
        let read = |(at, request): (usize, &pb::SeatRequest)| match &request.occupant {
            None | Some(seat_request::Occupant::Caller(false)) => Ok(Occupant::Open),
            Some(seat_request::Occupant::Caller(true)) if caller.is_nobody() => {
                let problem = "the back-end is no player; give a `player_id`, or act as one";
                Err(Refusal::invalid(format!("seats[{at}].caller"), problem))
            }
            Some(seat_request::Occupant::PlayerId(id)) if caller.is_nobody() => {
                PlayerId::parse(id).map(Occupant::Player).ok_or_else(|| Self::no_player(at))
            }
            Some(seat_request::Occupant::PlayerId(_)) => Err(Refusal::not_allowed(
                "only the back-end, in its own name, seats a player; use `invited_player_id`",
            )),
            Some(seat_request::Occupant::Caller(true)) => Ok(Occupant::Player(caller.clone())),
            Some(seat_request::Occupant::Bot(level)) => {
                read_bot_level(*level).map(Occupant::Bot).ok_or_else(|| {
                    Refusal::invalid(
                        format!("seats[{at}].bot"),
                        "must be random, casual, strong or expert",
                    )
                })
            }
            Some(seat_request::Occupant::InvitedPlayerId(id)) => {
                PlayerId::parse(id).map(Occupant::Invited).ok_or_else(|| Self::no_invitee(at))
            }
        };
        requests.iter().enumerate().map(read).collect()
    }

    pub fn no_invitee(seat: usize) -> Refusal {
        let message = format!("the player invited to seat {seat} does not exist");
        Refusal::new(ErrorReason::PlayerNotFound, message)
    }

    pub fn no_player(seat: usize) -> Refusal {
        let message = format!("the player named for seat {seat} does not exist");
        Refusal::new(ErrorReason::PlayerNotFound, message)
    }

    fn check_rated(&self, checked: &CheckedSettings) -> Result<(), InvalidField> {
        let players: Vec<&PlayerId> = self.seats.iter().filter_map(Occupant::person).collect();
        let repeats = players.iter().enumerate().any(|(at, id)| players[..at].contains(id));
        let (field, need) = if self.seed.is_some() {
            ("seed", "takes no seed")
        } else if checked.kind.capabilities.is_cooperative {
            ("settings.rated", "needs opponents, and in this game all play together")
        } else if self.scripted {
            ("settings.rules", "takes no fixed deals")
        } else if repeats || self.seats.iter().any(|seat| matches!(seat, Occupant::Bot(_))) {
            ("seats", "needs a different player in every seat, and no bot")
        } else if checked.clock.is_none_or(|clock| clock.auto_move) {
            ("settings.clock", "needs a clock that forfeits")
        } else if !checked.is_standard && self.settings.ladder.is_empty() {
            checked.kind.capabilities.standard_settings
        } else if self.settings.first_seat.is_some() {
            ("settings.first_seat", "leaves the first seat to chance")
        } else {
            return Ok(());
        };
        Err(InvalidField::new(field, format!("a rated game {need}")))
    }

    pub(super) fn into_event(self, games: &Registry) -> pb::event::Created {
        let draw_code = || JoinCode::from_chance(&mut games.chance()).to_string();
        let has_bot = self.seats.iter().any(|seat| seat.bot().is_some());
        pb::event::Created {
            untimed_bots: has_bot && self.settings.clock.is_some(),
            join_code: self.settings.join_by_code.then(draw_code).unwrap_or_default(),
            settings: Some(self.settings),
            seats: self.seats.iter().map(Occupant::write).collect(),
            creator_id: self.creator.to_string(),
            scripted: self.scripted,
            parent_id: self.parent.map(|id| id.to_string()).unwrap_or_default(),
            seed: self.seed,
            imported: false,
            tournament_id: self.tournament.map(|id| id.to_string()).unwrap_or_default(),
        }
    }
}
