//! The flags that name a running server, and the connection to it.

use std::{error::Error, path::PathBuf, time::Duration};

use clap::Args;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint};

use crate::cli::{failure::Failure, files};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// HTTP/2 pings this far apart detect a dead server while a stream is silent.
const KEEPALIVE: Duration = Duration::from_secs(30);
/// What to do about the failures that rustls names only by a code.
const ADVICE: [(&str, &str); 2] = [
    ("UnknownIssuer", "; pass --ca-cert with the authority that signed it"),
    ("InvalidContentType", "; it speaks no TLS, so try http://"),
];

#[derive(Args)]
pub struct Remote {
    /// A running server: http://HOST:PORT, https://HOST or HOST:PORT
    #[arg(long, env = "TIDELOG_SERVER", value_name = "URL", value_parser = server_url)]
    pub server: Option<String>,
    /// A PEM file with the authority that signed an https:// server's certificate
    #[arg(long, env = "TIDELOG_CA_CERT", value_name = "FILE")]
    pub ca_cert: Option<PathBuf>,
}

/// Normalises `--server`, since the keyring finds a player's token by the server's URL.
fn server_url(text: &str) -> Result<String, String> {
    let text = text.trim();
    let (scheme, address) = text.split_once("://").unwrap_or(("http", text));
    let (scheme, address) = (scheme.to_lowercase(), address.trim_end_matches('/').to_lowercase());
    let authority = address.parse::<http::uri::Authority>().ok();
    let is_plain = |it: http::uri::Authority| match it.port_u16() {
        _ if it.host().is_empty() => false,
        Some(port) => address == format!("{}:{port}", it.host()),
        None => address == it.host(),
    };
    if !["http", "https"].contains(&scheme.as_str()) || !authority.is_some_and(is_plain) {
        return Err("write http://HOST:PORT or https://HOST, with no path and no user".into());
    }
    Ok(format!("{scheme}://{address}"))
}

impl Remote {
    /// Connects to `url`, which is `--server` or the command's default for it. The channel
    /// connects again by itself after a break.
    pub async fn connect(&self, url: &str) -> Result<Channel, Failure> {
        let failed = |error: tonic::transport::Error| {
            let cause = root_cause(&error);
            let advice = ADVICE.iter().find(|(sign, _)| cause.contains(sign)).map_or("", |it| it.1);
            Failure::new(format!("cannot connect to {url}: {cause}{advice}"))
        };
        let mut endpoint = Endpoint::from_shared(url.to_owned())
            .map_err(failed)?
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(KEEPALIVE);
        if url.starts_with("https://") {
            endpoint = endpoint.tls_config(self.tls()?).map_err(failed)?;
        } else if self.ca_cert.is_some() {
            return Err(Failure::new(format!("--ca-cert needs an https:// server, not {url}")));
        }
        endpoint.connect().await.map_err(failed)
    }

    fn tls(&self) -> Result<ClientTlsConfig, Failure> {
        let tls = ClientTlsConfig::new().timeout(CONNECT_TIMEOUT);
        let Some(file) = &self.ca_cert else { return Ok(tls.with_native_roots()) };
        let name = file.display();
        let pem = files::read(file)?;
        let pem = String::from_utf8_lossy(&pem);
        let start = pem.find("-----BEGIN CERTIFICATE-----");
        let start =
            start.ok_or_else(|| Failure::new(format!("{name} holds no PEM certificate")))?;
        Ok(tls.ca_certificate(Certificate::from_pem(&pem[start..])))
    }
}

/// The innermost error's message. tonic's own is "transport error", whatever happened.
pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

#[cfg(test)]
mod tests {
    use super::server_url;

    #[test]
    fn a_server_has_one_spelling() {
        for text in ["games.test:50051", "http://games.test:50051/", " HTTP://Games.test:50051"] {
            assert_eq!(server_url(text).as_deref(), Ok("http://games.test:50051"));
        }
        assert_eq!(server_url("https://[::1]").as_deref(), Ok("https://[::1]"));
        for text in ["", ":1", "ftp://games.test", "games.test/api", "a:b@games.test", "a:99999"] {
            assert!(server_url(text).is_err(), "{text}");
        }
    }
}
