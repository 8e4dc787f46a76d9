//! What the server's own HTTP requests share: trusted authorities and proxies.

use std::{env, error::Error, net::IpAddr, sync::Arc};

use reqwest::{Client, ClientBuilder, NoProxy, Proxy, Url};
use rustls::{ClientConfig, RootCertStore};

/// An `http` or `https` URL.
pub fn parse_url(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "https" | "http"))
}

/// Whether others on the network can read and change the traffic.
pub fn is_exposed(url: &Url) -> bool {
    url.scheme() != "https" && !is_local(url)
}

/// A client for requests to this URL.
pub fn client(url: &Url) -> Result<ClientBuilder, String> {
    let client = Client::builder()
        .user_agent(concat!("tidelog/", env!("CARGO_PKG_VERSION")))
        .tls_backend_preconfigured(tls().map_err(|why| why.to_string())?)
        .no_proxy();
    let Some((name, proxy, exempt)) = proxy_for(url, |name| env::var(name).ok()) else {
        return Ok(client);
    };
    let proxy = Proxy::all(proxy).map_err(|_| format!("{name} must be like http://proxy:3128"))?;
    Ok(client.proxy(proxy.no_proxy(NoProxy::from_string(&exempt))))
}

/// Why a request failed, without its URL, which may hold a secret.
pub fn cause(error: reqwest::Error) -> String {
    let error: &dyn Error = &error.without_url();
    let chain = std::iter::successors(Some(error), |&error| error.source());
    Vec::from_iter(chain.map(ToString::to_string)).join(": ")
}

/// Trusts what the system does, a company's own authority included, or else Mozilla's list.
fn tls() -> Result<ClientConfig, rustls::Error> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
    }
    #[expect(deprecated, reason = "tonic and sqlx use ring too, and aws-lc takes minutes to build")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let config = ClientConfig::builder_with_provider(ring).with_safe_default_protocol_versions()?;
    Ok(config.with_root_certificates(roots).with_no_client_auth())
}

/// The proxy's variable, its value, and the hosts that are exempt, as curl chooses them. reqwest's
/// own choice prefers the capitals, takes `HTTP_PROXY`, and goes direct if it cannot parse a value.
fn proxy_for(
    url: &Url,
    variable: impl Fn(&str) -> Option<String>,
) -> Option<(&'static str, String, String)> {
    let first_set = |names: &[&'static str]| {
        names.iter().find_map(|&name| Some((name, variable(name).filter(|it| !it.is_empty())?)))
    };
    let (name, proxy) = match url.scheme() {
        "https" => first_set(&["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]),
        _ => first_set(&["http_proxy", "all_proxy", "ALL_PROXY"]),
    }?;
    let (_, exempt) = first_set(&["no_proxy", "NO_PROXY"]).unwrap_or_default();
    (exempt != "*" && !is_local(url)).then_some((name, proxy, exempt))
}

/// This machine needs neither TLS nor a proxy.
fn is_local(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_proxy_is_the_one_that_curl_would_take() {
        for (url, set, taken) in [
            ("https://a", "HTTPS_PROXY https_proxy ALL_PROXY", Some("https_proxy")),
            ("https://a", "http_proxy ALL_PROXY", Some("ALL_PROXY")),
            ("https://a", "http_proxy", None),
            ("http://a", "http_proxy all_proxy", Some("http_proxy")),
            ("http://a", "HTTP_PROXY HTTPS_PROXY", None),
            ("http://a", "http_proxy NO_PROXY", None),
            ("http://[::1]", "http_proxy", None),
        ] {
            let variable = |name: &str| set.split(' ').any(|it| it == name).then(|| "*".into());
            let chosen = proxy_for(&parse_url(url).unwrap(), variable).map(|(name, ..)| name);
            assert_eq!(chosen, taken, "{url} {set}");
        }
    }
}
