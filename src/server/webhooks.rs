//! Posts webhooks as the Standard Webhooks specification has them: <https://www.standardwebhooks.com>.

use std::time::Duration;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64};
use futures_util::future::BoxFuture;
use hmac::{Hmac, KeyInit, Mac};
use http::{
    StatusCode,
    header::{CONTENT_TYPE, RETRY_AFTER},
};
use prost::Message;
use reqwest::{Client, Response, Url, redirect::Policy};
use serde::Serialize;
use sha2::Sha256;

use super::{
    ServerError,
    json::{self, DESCRIPTORS, WithZeroes},
    outbound,
};
use crate::{
    limits::{MAX_WEBHOOKS_AT_ONCE, MIN_WEBHOOK_SECRET_BYTES, WEBHOOK_TIMEOUT},
    matches::Time,
    runtime::{Undelivered, WebhookMessage, WebhookReceiver},
};

/// An answer's body means nothing. It is read only so that the connection can be used again.
const MAX_ANSWER_BYTES: usize = 64 << 10;
const ANSWER_BODY_TIMEOUT: Duration = Duration::from_secs(1);

/// Where to post what happens in all games, and the secrets that sign it.
#[derive(Clone)]
pub struct Webhook {
    url: Url,
    keys: Vec<Hmac<Sha256>>,
    client: Client,
}

impl Webhook {
    /// A secret is `whsec_` and then at least 24 random bytes in base64. While one replaces another,
    /// give both, with a space or a comma between them: each signs every message.
    pub fn new(url: &str, secrets: &str) -> Result<Self, ServerError> {
        // Neither is repeated in an error, since a URL may hold a secret too.
        let url = outbound::parse_url(url).ok_or_else(|| {
            ServerError::new("the webhook's URL must be like https://example.com/webhooks")
        })?;
        let keys = read_keys(secrets).ok_or_else(|| {
            ServerError::new(format!(
                "the webhook's secret must be whsec_ and then at least {MIN_WEBHOOK_SECRET_BYTES} \
                 bytes in base64; make one with: echo whsec_$(openssl rand -base64 32)"
            ))
        })?;
        let client = (outbound::client(&url).map_err(ServerError::new)?)
            .timeout(WEBHOOK_TIMEOUT)
            .redirect(Policy::none())
            .pool_max_idle_per_host(MAX_WEBHOOKS_AT_ONCE)
            .build();
        Ok(Self { url, keys, client: client.map_err(outbound::cause).map_err(ServerError::new)? })
    }

    fn sign(&self, id: &str, timestamp: i64, body: &[u8]) -> String {
        let signatures = self.keys.iter().map(|key| {
            let mac = key.clone().chain_update(format!("{id}.{timestamp}.")).chain_update(body);
            format!("v1,{}", BASE64.encode(mac.finalize().into_bytes()))
        });
        Vec::from_iter(signatures).join(" ")
    }
}

fn read_keys(secrets: &str) -> Option<Vec<Hmac<Sha256>>> {
    let secrets = Vec::from_iter(secrets.split(',').flat_map(str::split_whitespace));
    let read = |secret: &&str| {
        // Several need their prefix, or one long secret that base64 has wrapped would pass for two.
        let bare = secret.strip_prefix("whsec_").or((secrets.len() == 1).then_some(secret))?;
        let key = BASE64.decode(bare).ok().filter(|key| key.len() >= MIN_WEBHOOK_SECRET_BYTES)?;
        Hmac::new_from_slice(&key).ok()
    };
    secrets.iter().map(read).collect::<Option<Vec<_>>>().filter(|keys| !keys.is_empty())
}

#[derive(Serialize)]
struct Body {
    r#type: &'static str,
    /// When the event happened. The header has the time of the attempt.
    timestamp: String,
    data: Data,
}

#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    response: WithZeroes,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<u32>,
}

fn write_body(message: &WebhookMessage) -> Option<Vec<u8>> {
    let descriptor = DESCRIPTORS.get_message_by_name("tidelog.v1.WatchAllGamesResponse")?;
    let response = WithZeroes::decode(&descriptor, &message.data.encode_to_vec()).ok()?;
    let of_event = message.data.event.as_ref().and_then(|event| event.time);
    let timestamp = of_event.or_else(|| message.data.tournament.as_ref()?.update_time)?.to_string();
    let data = Data { response, seat: message.seat };
    json::write(&Body { r#type: message.kind, timestamp, data }).ok()
}

fn failed(cause: impl ToString) -> Undelivered {
    Undelivered::Failed { cause: cause.to_string(), retry_after: None }
}

async fn discard_body(mut answer: Response) {
    let mut bytes = 0;
    while bytes < MAX_ANSWER_BYTES
        && let Ok(Some(chunk)) = answer.chunk().await
    {
        bytes += chunk.len();
    }
}

pub struct HttpReceiver(Webhook);

impl HttpReceiver {
    pub fn new(webhook: Webhook) -> Self {
        if outbound::is_exposed(&webhook.url) {
            tracing::warn!("the webhook's URL is not https: its traffic shows private games");
        }
        Self(webhook)
    }

    async fn post(&self, message: WebhookMessage, now: Time) -> Result<(), Undelivered> {
        let Self(webhook) = self;
        let body = write_body(&message).ok_or_else(|| failed("it cannot be written as JSON"))?;
        let timestamp = now.0.div_euclid(1000);
        let request = (webhook.client.post(webhook.url.clone()))
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", &message.id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", webhook.sign(&message.id, timestamp, &body));
        let answer = request.body(body).send().await.map_err(outbound::cause).map_err(failed)?;
        let status = answer.status();
        let seconds =
            answer.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
        let _ = tokio::time::timeout(ANSWER_BODY_TIMEOUT, discard_body(answer)).await;
        match status {
            _ if status.is_success() => Ok(()),
            StatusCode::GONE => Err(Undelivered::Gone),
            _ => Err(Undelivered::Failed {
                cause: format!("the answer was {status}"),
                retry_after: seconds.map(Duration::from_secs),
            }),
        }
    }
}

impl WebhookReceiver for HttpReceiver {
    fn deliver(
        &self,
        message: WebhookMessage,
        now: Time,
    ) -> BoxFuture<'_, Result<(), Undelivered>> {
        Box::pin(self.post(message, now))
    }
}
