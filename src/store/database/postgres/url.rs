//! Gives a PostgreSQL URL the meaning that it has for libpq. What sqlx cannot do is refused if
//! leaving it out would weaken security, and is otherwise a warning.

use std::{path::Path, time::Duration};

use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};
use tracing::subscriber::{NoSubscriber, with_default};

use super::{
    hosts::Hosts,
    parameters::{self, Environment, MALFORMED, Parameters},
};
use crate::limits::{DATABASE_TIMEOUT, POSTGRES_HOST_TIMEOUT};

/// The parameters that go to sqlx as they are. So does its own `options[NAME]`.
const PASSED_ON: [&str; 7] =
    ["user", "password", "dbname", "options", "application_name", "sslcert", "sslkey"];

/// Safeguards that sqlx lacks, each with the values that ask for nothing.
const LACKING: [(&str, &[&str]); 9] = [
    ("channel_binding", &["disable", "prefer"]),
    ("require_auth", &[]),
    ("requirepeer", &[]),
    ("gssencmode", &["disable", "prefer"]),
    ("sslcertmode", &["allow"]),
    ("sslcrl", &[]),
    ("sslcrldir", &[]),
    ("ssl_min_protocol_version", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    // Its file may ask for any of the others.
    ("service", &[]),
];

/// Returns the hosts and the warnings, or what is wrong with the URL.
pub fn read(url: &str, environment: Environment) -> Result<(Hosts, Vec<String>), String> {
    let parameters = parameters::parse(url, environment).ok_or(MALFORMED)?;
    let mut reading = Reading { parameters, warnings: Vec::new() };
    let (mode, authority) = reading.tls(environment)?;
    reading.refuse_lacking_safeguards(mode)?;
    let (addresses, fallback_name) =
        (reading.addresses()?, reading.take("fallback_application_name"));
    let wants_primary = reading.wants_primary(addresses.len());
    let timeout = reading.timeout(addresses.len());
    let cached_statements =
        reading.take("statement-cache-capacity").map_or(Ok(256), |it| it.parse());
    let cached_statements =
        cached_statements.map_err(|_| "needs a number as its statement-cache-capacity")?;
    reading.drop_the_unknown(url);

    let host = |address: &Parameters| {
        let mut url = form_urlencoded::Serializer::for_suffix(String::from("postgres:///?"), 13);
        let url = url.extend_pairs(address).extend_pairs(&reading.parameters).finish();
        // sqlx would log malformed lines of the password file.
        let host: PgConnectOptions = with_default(NoSubscriber::new(), || url.parse().ok())?;
        let host = match &authority {
            Authority::File(path) => host.ssl_root_cert(path),
            Authority::Pem(pem) => host.ssl_root_cert_from_pem(pem.clone().into()),
            // sqlx adds the system's authorities to any that it is given.
            Authority::System => host.ssl_root_cert_from_pem(Vec::new()),
        };
        let name = host.get_application_name().or(fallback_name.as_deref());
        let name = name.unwrap_or("tidelog").to_owned();
        let host =
            host.ssl_mode(mode).application_name(&name).statement_cache_capacity(cached_statements);
        // PgBouncer refuses this parameter, and numbers are read in binary anyway.
        Some(host.extra_float_digits(None).disable_statement_logging())
    };
    let hosts = addresses.iter().map(host).collect::<Option<_>>().ok_or(MALFORMED)?;
    Ok((Hosts::new(hosts, wants_primary, timeout), reading.warnings))
}

/// Who may sign the server's certificate.
enum Authority {
    File(String),
    Pem(String),
    System,
}

struct Reading {
    /// Those that have not been dealt with.
    parameters: Parameters,
    warnings: Vec<String>,
}

impl Reading {
    fn take(&mut self, name: &str) -> Option<String> {
        self.parameters.remove(name)
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    fn tls(&mut self, environment: Environment) -> Result<(PgSslMode, Authority), String> {
        use PgSslMode::{Allow, Disable, Prefer, Require, VerifyCa, VerifyFull};
        let unknown =
            "has an unknown sslmode; use disable, allow, prefer, require, verify-ca or verify-full";
        let asked = self.take("sslmode").map(|mode| mode.parse()).transpose();
        let asked: Option<PgSslMode> = asked.map_err(|_| unknown)?;
        let usual = environment("HOME").map(|home| format!("{home}/.postgresql/root.crt"));
        let root = self.take("sslrootcert").or_else(|| environment("PGSSLROOTCERT"));
        let root = root.filter(|root| !root.is_empty());
        let root = root.or_else(|| usual.filter(|path| Path::new(path).exists()));

        if root.as_deref() == Some("system") {
            match asked {
                Some(Disable) => return Err("has sslrootcert=system with sslmode=disable".into()),
                Some(VerifyFull) | None => {}
                // Anyone can get such a certificate, for a name of their own.
                Some(_) => self.warn("sslrootcert=system makes the sslmode verify-full"),
            }
            return Ok((VerifyFull, Authority::System));
        }
        let authority = match root {
            Some(pem) if pem.trim_start().starts_with("-----BEGIN") => Authority::Pem(pem),
            Some(path) => Authority::File(path),
            None => Authority::System,
        };
        let mode = match (asked.unwrap_or(Prefer), &authority) {
            // Both take a server with or without TLS, but under `allow` sqlx never tries TLS.
            (Allow, _) => Prefer,
            (Require | VerifyCa | VerifyFull, Authority::File(path))
                if !Path::new(path).exists() =>
            {
                return Err("has an sslrootcert that names no file".into());
            }
            // sqlx trusts the system's authorities too, and anyone can get a certificate from them.
            // Only the host's name keeps such a one out.
            (Require, Authority::File(_) | Authority::Pem(_)) | (VerifyCa, _) => VerifyFull,
            (mode, _) => mode,
        };
        Ok((mode, authority))
    }

    fn refuse_lacking_safeguards(&mut self, mode: PgSslMode) -> Result<(), String> {
        for (name, harmless) in LACKING {
            if self.take(name).is_none_or(|value| harmless.contains(&value.as_str())) {
                continue;
            }
            match (name, mode) {
                // Both are there to stop a man in the middle.
                ("channel_binding", PgSslMode::VerifyFull) => self.warn(
                    "channel_binding is not supported; sslmode=verify-full identifies the server",
                ),
                ("channel_binding", _) => {
                    return Err("asks for channel_binding, which is not supported; \
                                use sslmode=verify-full, which also identifies the server"
                        .into());
                }
                _ => {
                    return Err(format!(
                        "asks for {name}, which is not supported; to connect without that \
                         safeguard, remove it or its PG variable"
                    ));
                }
            }
        }
        Ok(())
    }

    /// The `host`, `hostaddr` and `port` of each host.
    fn addresses(&mut self) -> Result<Vec<Parameters>, String> {
        let lists = ["host", "hostaddr", "port"].map(|name| {
            let list: Option<Vec<_>> =
                self.take(name).map(|list| list.split(',').map(String::from).collect());
            (name, list.unwrap_or_default())
        });
        let count = lists[0].1.len().max(lists[1].1.len()).max(1);
        let mut addresses = vec![Parameters::new(); count];
        for (name, list) in lists {
            if !(list.is_empty() || list.len() == count || name == "port" && list.len() == 1) {
                return Err(format!("needs one {name} for each of its hosts"));
            }
            for (address, value) in addresses.iter_mut().zip(list.iter().cycle()) {
                address.extend((!value.is_empty()).then(|| (name.to_owned(), value.clone())));
            }
        }
        Ok(addresses)
    }

    /// Among several hosts only the primary will do, since a standby's answers may be old.
    fn wants_primary(&mut self, hosts: usize) -> bool {
        match self.take("target_session_attrs").as_deref() {
            Some("read-write" | "primary") => return true,
            Some("any") | None => {}
            Some(_) => self.warn("target_session_attrs is ignored unless it asks for the primary"),
        }
        hosts > 1
    }

    fn timeout(&mut self, hosts: usize) -> Duration {
        match self.take("connect_timeout").map(|seconds| seconds.parse()) {
            Some(Ok(seconds @ 1..)) => return Duration::from_secs(seconds),
            Some(_) => self.warn("connect_timeout is ignored unless it is 1 or more"),
            None => {}
        }
        if hosts > 1 { POSTGRES_HOST_TIMEOUT } else { DATABASE_TIMEOUT }
    }

    fn drop_the_unknown(&mut self, url: &str) {
        let after_password = url.split_once("password=").map_or("", |(_, after)| after);
        let Self { parameters, warnings } = self;
        parameters.retain(|name, _| {
            let is_known = PASSED_ON.contains(&name.as_str()) || name.starts_with("options[");
            // After a bare `&` in a password, the rest of it passes for a parameter.
            let is_safe = url.contains(name) && !after_password.contains(name);
            match (is_known, is_safe) {
                (true, _) => {}
                (_, true) => warnings.push(format!("the parameter {name:?} is ignored")),
                (_, false) => warnings.push("a parameter after the password is ignored".into()),
            }
            is_known
        });
    }
}
