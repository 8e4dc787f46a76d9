//! The flags for quotas.

use clap::{Args, builder::BoolishValueParser};

use crate::Quotas;

#[derive(Args)]
#[command(next_help_heading = "Quotas (0 lifts one)")]
pub struct QuotaFlags {
    /// Lift all quotas, for load tests and trusted back-ends
    #[arg(long, env = "TIDELOG_NO_QUOTAS", value_parser = BoolishValueParser::new())]
    no_quotas: bool,
    /// Unfinished games that one player may create or sit in
    #[arg(long, env = "TIDELOG_MAX_GAMES_PER_PLAYER", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.games_per_player)]
    max_games_per_player: u32,
    /// Unfinished tournaments that one player may organise or be in
    #[arg(long, env = "TIDELOG_MAX_TOURNAMENTS_PER_PLAYER", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.tournaments_per_player)]
    max_tournaments_per_player: u32,
    /// Streams that one player may hold open
    #[arg(long, env = "TIDELOG_MAX_STREAMS_PER_PLAYER", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.streams_per_player)]
    max_streams_per_player: u32,
    /// Hints and reviews that one player, or one address without a token, may wait for at once
    #[arg(long, env = "TIDELOG_MAX_HINTS_PER_PLAYER", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.hints_per_player)]
    max_hints_per_player: u32,
    /// Streams that the server holds open
    #[arg(long, env = "TIDELOG_MAX_STREAMS", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.streams)]
    max_streams: u32,
    /// Connections that the server holds open
    #[arg(long, env = "TIDELOG_MAX_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.connections)]
    max_connections: u32,
    /// Calls a second by one player
    #[arg(long, env = "TIDELOG_MAX_CALLS_PER_SECOND", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.calls_per_second)]
    max_calls_per_second: u32,
    /// Calls a second without a valid token from one address
    #[arg(long, env = "TIDELOG_MAX_ANONYMOUS_CALLS_PER_SECOND", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.anonymous_calls_per_second)]
    max_anonymous_calls_per_second: u32,
    /// Sign-ups a minute from one address
    #[arg(long, env = "TIDELOG_MAX_SIGNUPS_PER_MINUTE", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.signups_per_minute)]
    max_signups_per_minute: u32,
    /// Streams without a token that one address may hold open
    #[arg(long, env = "TIDELOG_MAX_ANONYMOUS_STREAMS", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.anonymous_streams)]
    max_anonymous_streams: u32,
    /// PNGs a second for one player, or without a token for one address
    #[arg(long, env = "TIDELOG_MAX_PICTURES_PER_SECOND", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.pictures_per_second)]
    max_pictures_per_second: u32,
    /// Chat messages a second by one player
    #[arg(long, env = "TIDELOG_MAX_MESSAGES_PER_SECOND", value_name = "N")]
    #[arg(default_value_t = Quotas::DEFAULT.messages_per_second)]
    max_messages_per_second: u32,
}

impl From<QuotaFlags> for Quotas {
    fn from(flags: QuotaFlags) -> Self {
        if flags.no_quotas {
            return Self::NONE;
        }
        Self {
            games_per_player: flags.max_games_per_player,
            tournaments_per_player: flags.max_tournaments_per_player,
            streams_per_player: flags.max_streams_per_player,
            hints_per_player: flags.max_hints_per_player,
            streams: flags.max_streams,
            connections: flags.max_connections,
            calls_per_second: flags.max_calls_per_second,
            anonymous_calls_per_second: flags.max_anonymous_calls_per_second,
            signups_per_minute: flags.max_signups_per_minute,
            anonymous_streams: flags.max_anonymous_streams,
            pictures_per_second: flags.max_pictures_per_second,
            messages_per_second: flags.max_messages_per_second,
        }
    }
}
