//! How a game's checked types travel as protobuf messages.

use super::{Chance, IllegalMove, InvalidField, MalformedEvent, Rules, Seat, Viewer};
use crate::api as pb;

/// What a game does to its API messages as they are, without reading them into checked types.
pub trait Messages: Send + Sync {
    /// Whether this arm of `Settings.rules` is this game's.
    fn owns(&self, rules: &pb::settings::Rules) -> bool;

    /// Refuses in a new game what stored games may hold, and `read_settings` therefore lets pass.
    fn check_new_settings(&self, _rules: &pb::settings::Rules) -> Result<(), InvalidField> {
        Ok(())
    }

    /// Empties what no viewer may see of the settings. Forks and rematches inherit what is left.
    fn redact_settings(&self, _rules: &mut pb::settings::Rules) {}

    /// Empties the secret fields of one of this game's events, and leaves other events alone.
    /// `sees_seat` tells whether the viewer may see the secrets of the event's seat.
    fn redact_event(&self, event: &mut pb::event::Kind, sees_seat: bool);

    /// Whether a shown position has a deadline of its own, besides the seats'.
    fn has_timer(&self, _shown: &pb::Game) -> bool {
        false
    }

    /// Drops the words that were not for `viewer`. `is_hidden` marks a move whose seat is not shown.
    fn redact_words(&self, _event: &mut pb::event::Kind, _viewer: Viewer, _is_hidden: bool) {}
}

/// A game's side of the API. The `read_` functions take anything, and let through only what
/// [`Rules`] can handle without a panic.
pub trait Wire: Rules {
    const KIND: pb::GameKind;

    /// Checks the rules and fills in their defaults. What [`Self::write_settings`] wrote reads
    /// back the same, without drawing on `chance`.
    fn read_settings(
        &self,
        rules: &pb::settings::Rules,
        chance: &mut Chance,
    ) -> Result<Self::Settings, InvalidField>;

    /// The settings as the log keeps them: every default filled in, secrets included.
    fn write_settings(settings: &Self::Settings) -> pb::settings::Rules;

    /// Reads a move, typed or as text.
    fn read_move(
        settings: &Self::Settings,
        chosen: &pb::r#move::Kind,
    ) -> Result<Self::Move, IllegalMove>;

    /// The move in its typed form.
    fn write_move(settings: &Self::Settings, chosen: &Self::Move) -> pb::r#move::Kind;

    /// The move as a person would type it.
    fn move_text(settings: &Self::Settings, chosen: &Self::Move) -> String;

    /// Reads a logged event, or says what is malformed without quoting a secret.
    fn read_event(
        settings: &Self::Settings,
        event: &pb::event::Kind,
    ) -> Result<Self::Event, MalformedEvent>;

    /// The event as the log keeps it, secrets included. Commitments are computed again, so an audit
    /// finds a forged one by reading the event, writing it and comparing.
    fn write_event(settings: &Self::Settings, event: &Self::Event) -> pb::event::Kind;

    /// Says what is wrong with a `recorded` event that was read as `event`, and writes back
    /// differently. The words quote no secret.
    fn explain_mismatch(
        _settings: &Self::Settings,
        _event: &Self::Event,
        _recorded: &pb::event::Kind,
    ) -> Option<String> {
        None
    }

    fn write_view(settings: &Self::Settings, view: &Self::View) -> pb::game::State;

    /// A seat's standing, which is public.
    fn write_score(state: &Self::State, seat: Seat) -> pb::Score;
}
