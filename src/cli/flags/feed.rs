//! The flags for the feed and webhooks.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::{
    Webhook,
    cli::{failure::Failure, files::read_secret},
    limits::DEFAULT_FEED_RETENTION,
};

#[derive(Args)]
#[command(next_help_heading = "The feed and webhooks")]
#[command(group(ArgGroup::new("webhook_key").requires("webhook_url")))]
pub struct FeedFlags {
    /// How long the feed of all games keeps an event
    #[arg(long, env = "TIDELOG_FEED_RETENTION", value_name = "DURATION")]
    #[arg(default_value_t = DEFAULT_FEED_RETENTION.into())]
    pub feed_retention: humantime::Duration,
    /// Post invitations, turns, proposals, starts and ends of all games here
    #[arg(long, env = "TIDELOG_WEBHOOK_URL", hide_env_values = true, value_name = "URL")]
    #[arg(requires = "webhook_key")]
    webhook_url: Option<String>,
    /// The secret that signs them: whsec_ and at least 24 bytes in base64; repeat it while you rotate
    #[arg(long, env = "TIDELOG_WEBHOOK_SECRET", hide_env_values = true, value_name = "SECRET")]
    #[arg(group = "webhook_key")]
    webhook_secret: Vec<String>,
    /// A file that holds that secret, or one on each line
    #[arg(long, env = "TIDELOG_WEBHOOK_SECRET_FILE", value_name = "FILE", group = "webhook_key")]
    pub webhook_secret_file: Option<PathBuf>,
}

impl FeedFlags {
    pub fn webhook(&self) -> Result<Option<Webhook>, Failure> {
        let Some(url) = &self.webhook_url else { return Ok(None) };
        let stored = self.webhook_secret_file.as_deref().map(read_secret).transpose()?;
        let secret = stored.unwrap_or_else(|| self.webhook_secret.join(" "));
        Ok(Some(Webhook::new(url, &secret)?))
    }
}
