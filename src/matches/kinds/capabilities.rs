//! What a game's rules can do and may be relied on for. All that is written once for every game
//! asks here, and never which game it is.

use crate::{api::BotLevel, matches::Refusal};

pub struct Capabilities {
    /// Set where the rules may be slow or hang: the name of the threads that they run on. Other
    /// rules take microseconds, and run in place.
    pub own_threads: Option<String>,
    pub bot_levels: &'static [BotLevel],
    /// Why it has no bot of the other levels.
    pub why_no_bot: &'static str,
    /// Set where this program lacks the rules: the answer to calls that need them. The log can
    /// still be folded, since its events hold what changed.
    pub missing_rules: Option<Refusal>,
    /// Whether every server has the rules. If not, a deadline may pass while nobody can move.
    pub is_on_every_server: bool,
    /// Whether play ends by itself before long. If not, each seat has an allowance.
    pub always_ends: bool,
    /// Whether the rules list their moves, and so can be found to have none that works.
    pub may_get_stuck: bool,
    /// Whether some moves can be taken back with nobody's consent.
    pub has_undo: bool,
    /// Whether all seats play together. Then no result is rated, and the scores make no winner.
    pub is_cooperative: bool,
    /// Whether the scores of a running match tell no secret.
    pub has_public_scores: bool,
    /// The field that makes settings other than standard, and what a rated game asks of it.
    pub standard_settings: (&'static str, &'static str),
}

impl Capabilities {
    pub const BUILT_IN: Self = Self {
        own_threads: None,
        bot_levels: &[BotLevel::Random, BotLevel::Casual, BotLevel::Strong, BotLevel::Expert],
        why_no_bot: "",
        missing_rules: None,
        is_on_every_server: true,
        always_ends: true,
        may_get_stuck: false,
        has_undo: false,
        is_cooperative: false,
        has_public_scores: true,
        standard_settings: ("settings.rules", "needs the standard board and pieces"),
    };
}
