//! Checks what a tournament is to be created with, and sets up its games.

use std::collections::BTreeSet;

use super::{
    entries::check_player_count,
    pairing::Pairing,
    state::{Entrant, Tournament},
};
use crate::{
    api::{
        self as pb, ErrorReason,
        clock::OnTimeout,
        settings::Visibility,
        tournament::{Format, Status},
    },
    limits::MAX_CLOCK_SPAN,
    matches::{
        Millis, Occupant, PlayerId, Refusal, Registry, Setup, Time, TournamentId,
        profile::check_name,
    },
};

fn any_two_players() -> Vec<Occupant> {
    ["first", "second"].map(|id| Occupant::Player(PlayerId::logged(id))).into()
}

/// Returns them with every default filled in.
pub fn check_settings(games: &Registry, settings: &pb::Settings) -> Result<pb::Settings, Refusal> {
    let invalid = |field, need| Err(Refusal::invalid(field, format!("a tournament {need}")));
    if settings.first_seat.is_some() {
        return invalid("settings.first_seat", "shares out the starts itself");
    }
    if settings.join_by_code {
        return invalid("settings.join_by_code", "seats its players itself");
    }
    let setup = match Setup::new(games, &PlayerId::nobody(), settings, any_two_players(), None) {
        Err(refusal) if refusal.field() == Some("seats") => {
            return invalid("settings.rules", "needs a game that can seat two");
        }
        setup => setup?,
    };
    if games.owner_of(&setup.settings).is_some_and(|kind| kind.capabilities.is_cooperative) {
        invalid("settings.rules", "needs opponents, and in this game all play together")
    } else if setup.scripted {
        invalid("settings.rules", "takes no fixed deals")
    } else if settings.clock.as_ref().is_none_or(|it| it.on_timeout() == OnTimeout::AutoMove) {
        invalid("settings.clock", "needs a clock that forfeits, so that every round ends")
    } else {
        Ok(setup.settings)
    }
}

/// The players that a request names, in its order and each once.
pub fn read_players(request: &pb::CreateTournamentRequest) -> Result<Vec<PlayerId>, Refusal> {
    check_player_count(request.format(), request.player_ids.len())?;
    let (mut players, mut seen) = (Vec::new(), BTreeSet::new());
    for (at, id) in request.player_ids.iter().enumerate() {
        let unknown = || format!("player_ids[{at}]: there is no such player");
        let player = PlayerId::parse(id);
        players.push(player.ok_or_else(|| Refusal::new(ErrorReason::PlayerNotFound, unknown()))?);
        if !seen.insert(id) {
            return Err(Refusal::invalid(format!("player_ids[{at}]"), "names a player twice"));
        }
    }
    Ok(players)
}

fn check_format(request: &pb::CreateTournamentRequest) -> Result<(), Refusal> {
    let (field, problem) = match (request.format(), request.rounds) {
        (Format::Unspecified, _) => ("format", "must be round robin, Swiss or knockout"),
        (Format::RoundRobin, 3..) => ("rounds", "a round robin is played once, or with 2 twice"),
        (Format::Knockout, 1..) => ("rounds", "a knockout has as many as its field needs"),
        _ => return Ok(()),
    };
    Err(Refusal::invalid(field, problem))
}

impl Tournament {
    /// `settings` have passed [`check_settings`]. With `enters_them`, the players that the request
    /// names are entered, and not only invited.
    pub fn new(
        id: TournamentId,
        request: &pb::CreateTournamentRequest,
        settings: pb::Settings,
        organiser: PlayerId,
        enters_them: bool,
    ) -> Result<Self, Refusal> {
        check_name("name", &request.name)?;
        check_format(request)?;
        let players = read_players(request)?;
        if settings.visibility() == Visibility::Private && players.is_empty() {
            return Err(Refusal::invalid("player_ids", "a private tournament names its players"));
        }
        let start_time = request.start_time.as_ref().map(|time| {
            Time::read(time).ok_or_else(|| Refusal::invalid("start_time", "is no valid time"))
        });
        let round_break = Millis::read(&request.round_break.unwrap_or_default());
        let round_break =
            round_break.filter(|&span| span <= MAX_CLOCK_SPAN.into()).ok_or_else(|| {
                Refusal::invalid("round_break", "must be from zero to the limit of 365 days")
            })?;
        Ok(Self {
            id,
            name: request.name.clone(),
            format: request.format(),
            status: Status::Open,
            settings,
            organiser,
            round: 0,
            rounds: request.rounds,
            start_time: start_time.transpose()?,
            update_time: None,
            round_break,
            break_end: None,
            announcements: 0,
            entrants: players.iter().filter(|_| enters_them).map(Entrant::new).collect(),
            invited: players.into_iter().collect(),
            pairings: Vec::new(),
        })
    }

    /// What its games have in common. It is refused by a server that lacks their rules.
    pub fn common_setup(&self, games: &Registry) -> Result<Setup, Refusal> {
        let (creator, seats) = (PlayerId::nobody(), any_two_players());
        let mut setup = Setup::inherited(games, &creator, &self.settings, seats, None)?;
        // Only after the checks, since no other rated game may choose who starts.
        setup.settings.first_seat = Some(0);
        Ok(Setup { tournament: Some(self.id.clone()), ..setup })
    }

    pub fn seats_of(&self, pairing: &Pairing) -> Vec<Occupant> {
        pairing.players().map(|seed| Occupant::Player(self.entrants[seed].player.clone())).collect()
    }
}
