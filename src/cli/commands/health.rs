//! `tidelog health`: asks a server whether it is serving, for container probes.

use std::io::{self, Write};

use clap::Args;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use crate::cli::{
    calls::remote::{Remote, root_cause},
    failure::Failure,
};

/// Where `tidelog serve` listens by default.
const LOCAL_SERVER: &str = "http://127.0.0.1:50051";

#[derive(Args)]
#[command(after_help = format!("Without --server it asks {LOCAL_SERVER}."))]
pub struct Health {
    #[command(flatten)]
    remote: Remote,
    /// How long to wait for the answer
    #[arg(long, env = "TIDELOG_TIMEOUT", value_name = "DURATION", default_value = "3s")]
    timeout: humantime::Duration,
}

impl Health {
    pub async fn run(self) -> Result<(), Failure> {
        let url = self.remote.server.as_deref().unwrap_or(LOCAL_SERVER);
        let asking = async {
            let mut client = HealthClient::new(self.remote.connect(url).await?);
            let answer = client.check(HealthCheckRequest::default()).await;
            answer.map_err(|why| Failure::new(format!("cannot ask {url}: {}", root_cause(&why))))
        };
        let late = |_| Failure::new(format!("{url} did not answer within {}", self.timeout));
        let answer = tokio::time::timeout(self.timeout.into(), asking).await.map_err(late)??;
        match answer.get_ref().status() {
            ServingStatus::Serving => Ok(writeln!(io::stdout(), "SERVING")?),
            other => Err(Failure::new(format!("{url} is {}", other.as_str_name()))),
        }
    }
}
