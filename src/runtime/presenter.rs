//! Adds to a shown game what its log does not hold: names, the rematch, an annulment and the server's time.
//! With the names, it puts events in words.

use std::sync::Arc;

use super::{accounts::Profiles, live::Snapshot, rules_runner, support::TimeSource};
use crate::{
    api::{self as pb, game::Status},
    games::narration,
    matches::{GameId, Match, Occupant, PlayerId, Refusal, Registry, Time, Who},
};

/// A record names the seats as they were at its end, and StartGame may have numbered them anew.
fn recorded_names(shown: &pb::Game, end: &Match, names: &[String]) -> Vec<String> {
    if shown.seats.len() == names.len() {
        return names.to_vec();
    }
    let name = |seat: &pb::Seat| {
        let at = end.occupants().position(|it| it.write().occupant == seat.occupant)?;
        names.get(at).cloned()
    };
    shown.seats.iter().map(|seat| name(seat).unwrap_or_default()).collect()
}

pub struct Presenter {
    registry: Registry,
    profiles: Arc<Profiles>,
    time: TimeSource,
}

impl Presenter {
    pub fn new(registry: &Registry, profiles: &Arc<Profiles>, time: &TimeSource) -> Self {
        Self { registry: registry.clone(), profiles: profiles.clone(), time: time.clone() }
    }

    /// The game in a command's reply. It leaves out the rematch, which may come later, so that a
    /// retry gets the same reply.
    pub async fn reply_to(
        &self,
        player: &PlayerId,
        state: &Arc<Match>,
        imported_names: Option<&[String]>,
    ) -> Result<pb::Game, Refusal> {
        let who = Who::Player(player.clone());
        let mut shown = rules_runner::show(state, state.viewer(&who)).await?;
        shown.join_code = state.join_code_for(&who, None);
        self.complete(shown, imported_names, None).await
    }

    /// `shown` is any position of `game`.
    pub async fn present(&self, mut shown: pb::Game, game: &Snapshot) -> Result<pb::Game, Refusal> {
        shown.annulled = game.is_annulled && shown.status() == Status::Finished;
        let names = game.names.as_deref().map(|names| recorded_names(&shown, &game.state, names));
        self.complete(shown, names.as_deref(), game.rematch.as_ref()).await
    }

    /// An event of `game`, as its viewer was shown it, in words. `state` is the match after it.
    pub async fn tell(
        &self,
        event: &pb::Event,
        state: &Match,
        game: &Snapshot,
    ) -> Result<String, Refusal> {
        Ok(self.sentence(&self.present(state.summary(), game).await?, event))
    }

    /// The same, from a position that has its names.
    pub fn sentence(&self, named: &pb::Game, event: &pb::Event) -> String {
        narration::tell(&self.registry, named, event)
    }

    /// Only for the feed and webhooks, since no player may learn another's external id.
    pub async fn add_external_ids(&self, shown: &mut pb::Game) -> Result<(), Refusal> {
        // Anyone can write any player's id into a record.
        if shown.imported {
            return Ok(());
        }
        for seat in &mut shown.seats {
            if let Some(player) = Occupant::read(seat).map_err(Refusal::corrupt)?.person() {
                let profile = self.profiles.get(player).await?;
                seat.external_id = profile.and_then(|it| it.external_id).unwrap_or_default();
            }
        }
        Ok(())
    }

    pub async fn complete(
        &self,
        mut shown: pb::Game,
        imported_names: Option<&[String]>,
        rematch: Option<&GameId>,
    ) -> Result<pb::Game, Refusal> {
        let imported_names = imported_names.filter(|names| names.len() == shown.seats.len());
        let bots: Vec<_> =
            shown.seats.iter().filter_map(|it| Occupant::read(it).ok()?.bot()).collect();
        for (at, seat) in shown.seats.iter_mut().enumerate() {
            seat.name = match Occupant::read(seat).map_err(Refusal::corrupt)? {
                Occupant::Open => String::new(),
                _ if shown.imported => {
                    imported_names.and_then(|names| names.get(at)).cloned().unwrap_or_default()
                }
                Occupant::Bot(level) if bots.iter().filter(|&&it| it == level).count() > 1 => {
                    format!("{level:?} bot (seat {at})")
                }
                Occupant::Bot(level) => format!("{level:?} bot"),
                Occupant::Player(id) | Occupant::Invited(id) => {
                    self.profiles.get(&id).await?.map(|profile| profile.name).unwrap_or_default()
                }
            };
        }
        if let Some(rematch) = rematch.filter(|_| shown.status() == Status::Finished) {
            shown.rematch_id = rematch.to_string();
        }
        let has_deadline = shown.seats.iter().any(|seat| seat.deadline.is_some());
        let has_timer =
            self.registry.kind_of(&shown).is_some_and(|it| it.messages.has_timer(&shown));
        if has_deadline || shown.paused_until.is_some() || has_timer {
            self.add_server_time(&mut shown);
        }
        Ok(shown)
    }

    pub fn add_server_time(&self, shown: &mut pb::Game) {
        let last_event = shown.update_time.as_ref().and_then(Time::read);
        shown.server_time = Some(self.time.now().max(last_event.unwrap_or_default()).into());
    }
}
