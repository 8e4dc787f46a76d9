//! The back-end's flags, and the line that each act gets.

use serde_json::{Value, json};

use crate::harness::*;

#[tokio::test]
async fn each_act_in_its_own_name_gets_one_line_with_no_secret() {
    let (database, file) = (Database::new().await, tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, "the-secret-of-the-back-end\n").unwrap();
    let mut command = serve(&database);
    command.args(["--log-format", "json", "--operator-token", "the-secret-of-the-operator"]);
    let (server, anyone) =
        Process::serving(command.arg("--backend-token-file").arg(file.path())).await;
    let backend = anyone.with_token("the-secret-of-the-back-end");
    let operator = anyone.with_token("the-secret-of-the-operator");

    let (ada, ben) = (backend.user("secret-id").await, anyone.sign_up("Ben").await);
    let settings = timed(in_all(600), classic());
    let id = backend.create(settings, &[place(&ada), place(&ben)]).await.unwrap().id;
    ada.play(&id, FLEET).await.unwrap();
    ada.give_time(&id, 1, 5).await.unwrap();
    operator.get(&id).await.unwrap();
    operator.give_time(&id, 0, 30).await.unwrap();
    operator.adjudicate("secret\nline", &[]).await.refused(ErrorReason::GameNotFound);
    backend.adjudicate(&id, &[2, 1]).await.unwrap();
    let (player_id, name) = (ben.id.clone(), Some("secret name".into()));
    let update = UpdatePlayerRequest { player_id, name, age: None, suspended: Some(true) };
    operator.call(update).await.unwrap();
    backend.erase(&ben.id).await.unwrap();
    operator.call(DeleteGameRequest { game_id: id.clone() }).await.unwrap();

    let act = |by, method, mut more: Value| {
        let fields = json!({"message": "act", "by": by, "method": method, "outcome": "OK"});
        for (name, value) in fields.as_object().unwrap() {
            more.as_object_mut().unwrap().entry(name).or_insert(value.clone());
        }
        more
    };
    let expected = [
        act("back-end", "CreatePlayer", json!({"player": ada.id})),
        act("back-end", "CreateGame", json!({"game": id})),
        act("operator", "GiveTime", json!({"game": id, "change": "30s to seat 0"})),
        act("operator", "AdjudicateGame", json!({"change": "abort", "outcome": "GAME_NOT_FOUND"})),
        act("back-end", "AdjudicateGame", json!({"game": id, "change": "ranks [2, 1]"})),
        act("operator", "UpdatePlayer", json!({"player": ben.id, "change": "name, suspend"})),
        act("back-end", "DeletePlayer", json!({"player": ben.id})),
        act("operator", "DeleteGame", json!({"game": id})),
    ];
    let log = server.stderr();
    let fields =
        log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["fields"].take());
    assert_eq!(Vec::from_iter(fields.filter(|it| it["message"] == "act")), expected);
    assert!(!log.contains("secret") && !log.contains("tl_"), "{log}");
}

#[tokio::test]
async fn a_token_that_is_short_unusable_or_shared_stops_the_start() {
    let (database, file) = (Database::sqlite(), tempfile::NamedTempFile::new().unwrap());
    let (short, good) = ("hush".repeat(6)[..23].to_owned(), "hush".repeat(6));
    std::fs::write(&file, format!("{short}\n")).unwrap();
    for (flags, problem) in [
        (["--operator-token", &short], "operator's token has fewer than 24 characters"),
        (["--backend-token", &format!(" {short} ")], "back-end's token has fewer than 24"),
        (["--backend-token-file", file.path().to_str().unwrap()], "has fewer than 24"),
        (["--backend-token", " "], "token is empty"),
        (["--backend-token", &format!("{good}é")], "not printable ASCII"),
    ] {
        let said = fails_saying(serve(&database).args(flags), problem).await;
        assert!(said.contains("openssl rand -hex 32") && !said.contains("hush"), "{said}");
    }
    let same = ["--backend-token", &good, "--operator-token", &good];
    assert!(!fails_saying(serve(&database).args(same), "must differ").await.contains("hush"));

    let mut config = tidelog::Config::new(&database.url);
    config.operator_token = Some(short);
    let error = tidelog::Server::open(config.clone()).await.err().unwrap();
    assert!(error.to_string().contains("fewer than 24"), "{error}");
    assert!(!std::path::Path::new(&database.url).exists());
    config.operator_token = Some(good);
    tidelog::Server::open(config).await.unwrap().close().await;
}
