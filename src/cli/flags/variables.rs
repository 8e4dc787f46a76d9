//! Empty variables. Compose passes one on for each that is not set, so most count as unset. One
//! whose default is less safe stops the command.

use std::{env, ffi::OsStr};

use clap::{ArgMatches, Command, error::ErrorKind, parser::ValueSource};

/// The variables that may not be empty, and what their absence means.
const RISKS: [(&str, &str); 11] = [
    ("TIDELOG_DATABASE", "use tidelog.db in the working folder"),
    ("TIDELOG_CLOSED_SIGNUP", "let anyone sign up"),
    ("TIDELOG_TLS_CERT", "serve without TLS"),
    ("TIDELOG_TLS_KEY", "serve without TLS"),
    ("TIDELOG_JWT_AUDIENCE_CLAIM", "check the claim `aud`"),
    ("TIDELOG_JWT_NAME_CLAIM", "show everyone the claim `name`"),
    ("TIDELOG_SERVER", "open a database directly"),
    ("TIDELOG_CA_CERT", "trust all of the system's certificate authorities"),
    ("TIDELOG_TOKEN", "act as a remembered player"),
    ("TIDELOG_NAME", "act as the first remembered player, or sign up under your login name"),
    ("TIDELOG_STATE_DIR", "keep players' tokens in your home folder"),
];

/// The same for PostgreSQL, with the parameter of a URL that overrides each.
const POSTGRES_RISKS: [(&str, &str, &str); 3] = [
    ("PGSSLMODE", "sslmode=", "connect with no check of TLS"),
    ("PGSSLROOTCERT", "sslrootcert=", "use the default certificate authorities"),
    ("PGCHANNELBINDING", "channel_binding=", "connect without channel binding"),
];

/// Parses the command line and the variables.
pub fn parse(command: Command) -> Result<ArgMatches, clap::Error> {
    let parser = ignoring_empty(command.clone());
    // First, since clap would only say that the other half of a setting lacks a flag.
    let given = parser.clone().ignore_errors(true).try_get_matches()?;
    let line = |(name, default)| format!("{name} is empty; set it, or unset it to {default}\n");
    let problems = String::from_iter(risks(&command, &given).into_iter().map(line));
    if !problems.is_empty() {
        return Err(clap::Error::raw(ErrorKind::InvalidValue, problems));
    }
    parser.try_get_matches()
}

fn is_empty(variable: impl AsRef<OsStr>) -> bool {
    env::var_os(variable).is_some_and(|value| value.is_empty())
}

fn ignoring_empty(command: Command) -> Command {
    command
        .mut_args(|flag| if flag.get_env().is_some_and(is_empty) { flag.env(None) } else { flag })
        .mut_subcommands(ignoring_empty)
}

/// The empty variables whose defaults the chosen subcommand would use.
fn risks(command: &Command, given: &ArgMatches) -> Vec<(&'static str, &'static str)> {
    if let Some((name, given)) = given.subcommand() {
        return command.find_subcommand(name).map_or_else(Vec::new, |it| risks(it, given));
    }
    let id_for = |name: &str| {
        let flag = command.get_arguments().find(|flag| flag.get_env() == Some(name.as_ref()));
        flag.map(|flag| flag.get_id().as_str())
    };
    let lacks_flag = |name| {
        id_for(name).is_some_and(|id| given.value_source(id) != Some(ValueSource::CommandLine))
    };
    // `--database` says as clearly as `--server` where to go.
    let is_used =
        |name| lacks_flag(name) && (name != "TIDELOG_SERVER" || lacks_flag("TIDELOG_DATABASE"));
    let own = RISKS.into_iter().filter(|&(name, _)| is_used(name));

    let databases = ["TIDELOG_DATABASE", "TIDELOG_FROM", "TIDELOG_TO"].into_iter();
    let databases = databases.filter_map(|name| given.get_raw(id_for(name)?)?.next()?.to_str());
    let is_postgres = |url: &&str| url.starts_with("postgres") && url.contains("://");
    let urls = Vec::from_iter(databases.filter(is_postgres));
    let postgres = POSTGRES_RISKS.into_iter().filter_map(|(name, parameter, default)| {
        urls.iter().any(|url| !url.contains(parameter)).then_some((name, default))
    });
    own.chain(postgres).filter(|(name, _)| is_empty(name)).collect()
}
