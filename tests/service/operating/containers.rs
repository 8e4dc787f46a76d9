//! What a container's settings ask of the command: empty variables, and a cap on connections.

use std::process::Command;

use tokio::{io::AsyncReadExt, net::TcpStream};

use crate::harness::*;

/// The variables that the subcommand's help names.
async fn variables_of(subcommand: &str) -> Vec<String> {
    let help = succeeds(tidelog().args([subcommand, "--help"])).await;
    let words = help.split(|letter: char| !letter.is_ascii_uppercase() && letter != '_');
    words.filter(|word| word.starts_with("TIDELOG_")).map(String::from).collect()
}

fn with_empty<'a>(subcommand: &str, variables: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = tidelog();
    command.arg(subcommand).envs(variables.into_iter().map(|name| (name, "")));
    command
}

const RISKY_FOR_SERVE: [&str; 6] = [
    "TIDELOG_DATABASE",
    "TIDELOG_CLOSED_SIGNUP",
    "TIDELOG_TLS_CERT",
    "TIDELOG_TLS_KEY",
    "TIDELOG_JWT_AUDIENCE_CLAIM",
    "TIDELOG_JWT_NAME_CLAIM",
];

#[tokio::test]
async fn an_empty_variable_stops_the_command_where_its_default_is_less_safe() {
    let folder = tempfile::tempdir().unwrap();
    let for_games = [
        "TIDELOG_DATABASE",
        "TIDELOG_SERVER",
        "TIDELOG_CA_CERT",
        "TIDELOG_TOKEN",
        "TIDELOG_NAME",
        "TIDELOG_STATE_DIR",
    ];
    for (subcommand, variables) in [("serve", RISKY_FOR_SERVE), ("games", for_games)] {
        for name in variables {
            let mut command = with_empty(subcommand, [name]);
            command.env("TIDELOG_LISTEN", "127.0.0.1:0").current_dir(&folder);
            fails_saying(&mut command, &format!("{name} is empty")).await;
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let nobody = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let database = Database::at(format!("postgres://{}/games", nobody.local_addr().unwrap()));
    fails_saying(verify(&database).env("PGSSLMODE", ""), "PGSSLMODE is empty").await;
    succeeds(with_empty("serve", RISKY_FOR_SERVE).arg("--help")).await;
}

#[tokio::test]
async fn any_other_empty_variable_is_unset_and_a_flag_overrides_one() {
    let (database, variables) = (Database::sqlite(), variables_of("serve").await);
    let others = variables.iter().map(String::as_str).filter(|it| !RISKY_FOR_SERVE.contains(it));
    let overridden = ["TIDELOG_DATABASE", "TIDELOG_CLOSED_SIGNUP"];
    let mut command = with_empty("serve", others.chain(overridden).chain(["PGSSLMODE"]));
    command.args(["--listen", "127.0.0.1:0", "--database", &database.url, "--closed-signup"]);
    let (_server, anyone) = Process::serving(&mut command).await;
    let ada = CreatePlayerRequest { name: "Ada".into(), ..default() };
    anyone.call(ada).await.refused(ErrorReason::NotAllowed);
    anyone.with_token("").list(default()).await.refused(ErrorReason::InvalidToken);

    let state = tempfile::tempdir().unwrap();
    let mut games = with_empty("games", ["TIDELOG_SERVER"]);
    succeeds(games.args(["--database", &database.url]).env("XDG_STATE_HOME", state.path())).await;
    let mut copy = with_empty("copy", ["TIDELOG_FROM", "TIDELOG_TO"]);
    fails_saying(&mut copy, "required arguments").await;
}

#[tokio::test]
async fn half_of_a_protection_and_an_empty_flag_are_refused() {
    let database = Database::sqlite();
    let half_tls = [("TIDELOG_TLS_CERT", ""), ("TIDELOG_TLS_KEY", "key.pem")];
    fails_saying(serve(&database).envs(half_tls), "TIDELOG_TLS_CERT is empty").await;
    let issuer = ["--jwt-issuer", "club", "--jwt-secret", "a secret of thirty-two bytes, or more"];
    let mut no_audience = serve(&database);
    fails_saying(no_audience.args(issuer).env("TIDELOG_JWT_AUDIENCE", ""), "an audience").await;
    fails_saying(serve(&database).args(["--operator-token", ""]), "token is empty").await;
}

#[tokio::test]
async fn a_connection_beyond_the_limit_is_closed_until_another_ends() {
    let (database, mut command) = (Database::sqlite(), tidelog());
    command.args(["serve", "--listen", "127.0.0.1:0", "--max-connections", "2"]);
    let mut server = Process::spawn(command.args(["--database", &database.url]));
    let address = server.address().await;
    let ada = Client::new(&address).sign_up("Ada").await;
    let idle = TcpStream::connect(&address).await.unwrap();

    for _ in 0..3 {
        let mut extra = TcpStream::connect(&address).await.unwrap();
        assert_eq!(patiently("its end", extra.read(&mut [0])).await.unwrap(), 0);
    }
    ada.player("").await.unwrap();
    let log = server.stderr();
    assert_eq!(log.matches("the limit of 2 connections").count(), 1, "{log}");

    drop(idle);
    eventually("room", async || Client::new(&address).player(&ada.id).await.is_ok()).await;
}
