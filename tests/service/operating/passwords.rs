use std::{io::Read, net::TcpListener, thread};

use crate::harness::*;

const SECRET: &str = "sesame";

/// A port on which every connection is closed after its first bytes.
fn unwelcoming_port() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || listener.incoming().flatten().for_each(|mut it| drop(it.read(&mut [0]))));
    port
}

#[tokio::test]
async fn no_error_or_log_repeats_a_password_however_it_was_written() {
    let (folder, at) = (tempfile::tempdir().unwrap(), format!("127.0.0.1:{}", unwelcoming_port()));
    for (url, words) in [
        (format!("postgres://ada:{SECRET}@{at}/games"), &at[..]),
        (format!("postgres://ada@{at}/games?password={SECRET}&sslpassword={SECRET}"), &at),
        (format!("postgres://{at}/{SECRET}@{at}/games"), "percent-encode"),
        (format!("postgres://ada:{SECRET}@127.0.0.1:port/games"), "malformed"),
        (format!("postgress://ada:{SECRET}@{at}/games"), "postgres:// URL"),
        (format!("postgres:ada:{SECRET}@{at}"), "postgres:// URL"),
        (format!("host=127.0.0.1 password={SECRET}"), "postgres:// URL"),
    ] {
        for (flags, words) in [
            (&["serve", "--listen", "127.0.0.1:0", "--database"][..], words),
            (&["copy", "--to", "new.db", "--from"], words),
            (&["verify"], "unexpected argument"),
        ] {
            let mut command = tidelog();
            command.args(flags).arg(&url).env("RUST_LOG", "trace").current_dir(&folder);
            let said = fails_saying(&mut command, words).await;
            assert!(!said.contains(SECRET), "{said}");
        }
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn no_help_repeats_a_password() {
    let url = format!("postgres://ada:{SECRET}@127.0.0.1/games");
    let variables = ["TIDELOG_DATABASE", "TIDELOG_FROM", "TIDELOG_TO"].map(|name| (name, &url));
    for command in ["serve", "verify", "backup", "copy"] {
        let help = succeeds(tidelog().args([command, "--help"]).envs(variables)).await;
        assert!(help.contains("PATH_OR_URL") && !help.contains(SECRET), "{help}");
    }
}
