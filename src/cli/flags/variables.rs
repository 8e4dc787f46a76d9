//! Treats an empty variable as unset, since that is how Compose passes on one that is not set.

use std::env;

use clap::{Arg, ArgMatches, Command, parser::ValueSource};

/// The variables that are dangerous to leave empty by mistake, and what then happens. With any
/// other, the default is safe, or the command is refused for what it lacks.
const RISKS: [(&str, &str); 6] = [
    ("TIDELOG_TLS_CERT", "calls are taken without TLS"),
    ("TIDELOG_CLOSED_SIGNUP", "anyone may sign up"),
    ("TIDELOG_DATABASE", "the database is tidelog.db in the working folder"),
    ("TIDELOG_LISTEN", "only this machine or container can call"),
    ("TIDELOG_CA_CERT", "all of the system's certificate authorities are trusted"),
    ("TIDELOG_TOKEN", "a remembered player is used, if there is one"),
];

fn is_empty(flag: &Arg) -> bool {
    flag.get_env().and_then(env::var_os).is_some_and(|value| value.is_empty())
}

pub fn ignoring_empty(command: Command) -> Command {
    command
        .mut_args(|flag| if is_empty(&flag) { flag.env(None) } else { flag })
        .mut_subcommands(ignoring_empty)
}

/// A warning for each risky variable of the chosen subcommand that is empty, unless its flag is given.
pub fn warnings(command: &Command, given: &ArgMatches) -> Vec<String> {
    if let Some((name, given)) = given.subcommand() {
        return command.find_subcommand(name).map_or_else(Vec::new, |it| warnings(it, given));
    }
    let warning = |flag: &Arg| {
        let (name, risk) = RISKS.iter().find(|(name, _)| flag.get_env() == Some(name.as_ref()))?;
        let is_given = given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
        (is_empty(flag) && !is_given)
            .then(|| format!("{name} is empty and counts as unset: {risk}"))
    };
    command.get_arguments().filter_map(warning).collect()
}
