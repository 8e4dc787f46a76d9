//! Splits a PostgreSQL URL into libpq's parameters. sqlx alone reads one host, and drops the
//! parameters that it does not know.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

/// Neither the URL nor a parser's complaint is ever repeated: they may hold the password.
pub const MALFORMED: &str = "is malformed; write postgres://USER:PASSWORD@HOST:PORT/DATABASE, \
                             and percent-encode any @ / ? or # within those parts";

/// The variables that stand in for a parameter, apart from those that can be left to sqlx.
const VARIABLES: [(&str, &str); 14] = [
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("sslmode", "PGSSLMODE"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("gssencmode", "PGGSSENCMODE"),
];

pub type Parameters = BTreeMap<String, String>;

/// Looks up a variable of the environment.
pub type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

/// `None` if the URL is malformed. `host` and `port` may be lists, with commas.
pub fn parse(url: &str, environment: Environment) -> Option<Parameters> {
    let url = url.trim().replace(['\t', '\r', '\n'], "");
    let rest = url.split_once("://")?.1;
    let (authority, rest) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let (login, addresses) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = addresses.split(',').map(host_and_port).unzip();
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    // After a bare `/`, `?` or `#` in a password, the rest of it would pass for one of these.
    let names = query.split('&').filter_map(|pair| pair.split('=').next());
    if names.chain([path]).any(|part| part.contains('@')) {
        return None;
    }

    let mut parameters = Parameters::new();
    for (name, value) in [
        ("user", user),
        ("password", password),
        ("host", hosts.join(",").as_str()),
        ("port", ports.join(",").as_str()),
        ("dbname", path.trim_start_matches('/')),
    ] {
        parameters.insert(name.into(), percent_decode_str(value).decode_utf8().ok()?.into());
    }
    // To libpq, a `+` is no space and a `#` begins no fragment.
    for (name, value) in form_urlencoded::parse(query.replace('+', "%2B").as_bytes()) {
        let (name, value) = match (&*name, &*value) {
            ("ssl", "true") | ("requiressl", "1") if parameters.contains_key("sslmode") => continue,
            ("ssl", "true") | ("requiressl", "1") => ("sslmode", "require"),
            // sqlx's own spellings.
            ("ssl-mode", value) => ("sslmode", value),
            ("ssl-root-cert" | "ssl-ca", value) => ("sslrootcert", value),
            ("ssl-cert", value) => ("sslcert", value),
            ("ssl-key", value) => ("sslkey", value),
            pair => pair,
        };
        let value = match parameters.get(name) {
            Some(earlier) if name == "options" => format!("{earlier} {value}"),
            _ => value.into(),
        };
        parameters.insert(name.into(), value);
    }
    parameters.retain(|_, value| !value.is_empty());
    for (name, variable) in VARIABLES {
        if let Some(value) = environment(variable).filter(|value| !value.is_empty()) {
            parameters.entry(name.into()).or_insert(value);
        }
    }
    Some(parameters)
}

/// An IPv6 address keeps its brackets.
fn host_and_port(address: &str) -> (&str, &str) {
    address.rsplit_once(':').filter(|_| !address.ends_with(']')).unwrap_or((address, ""))
}
