//! Join codes, early starts, chat and sign-in codes.

use super::*;

/// The code that `tidelog play --by-code` shows.
fn join_code(output: &str) -> &str {
    output.split_once("The join code is ").and_then(|(_, rest)| rest.get(..14)).expect(output)
}

#[tokio::test]
async fn a_code_seats_a_friend_and_the_id_only_lets_people_watch() {
    let service = Service::start().await;
    let desk = || Desk::calling(&service.address);
    let (ada_desk, ben_desk, watcher_desk) = (desk(), desk(), desk());
    let opening = ada_desk.output("play battleship --by-code", "").await;
    let (id, code) = (game_id(&opening), join_code(&opening));
    let mut ada = Dialogue::start(ada_desk.command(&format!("play --game {id}")));
    ada.until(&format!("tidelog play --code {code} --server")).await;

    let mut watcher = Dialogue::start(watcher_desk.command(&format!("play --game {id}")));
    let seen = watcher.until("Waiting for players.").await;
    assert_tells(&seen, &["A seat needs the join code", "You are watching."]);
    assert!(!seen.contains(code), "{seen}");
    assert!(ben_desk.complaint("play --code 2222-2222-2222 --name Ben", "").await.contains("code"));
    let typed = code.to_lowercase().replace('-', "");
    let mut ben = Dialogue::start(ben_desk.command(&format!("play --code {typed} --name Ben")));
    ben.until("Ben: Place your fleet").await;
    assert_tells(&ada.until("Ada: Place your fleet").await, &["Ben takes seat 1."]);
}

#[tokio::test]
async fn players_talk_before_the_start_across_a_restart_and_after_the_end() {
    let database = Database::sqlite();
    let mut server = Process::spawn(&mut serve(&database));
    let address = server.address().await;
    let (ada_desk, ben_desk) = (Desk::calling(&address), Desk::calling(&address));
    let mut ada = Dialogue::start(ada_desk.command("play battleship --seats me,open"));
    let id = game_id(&ada.until("Waiting for players.").await).to_owned();
    ada.say("say Anyone, at \u{202e}all?");
    ada.until("Ada says: Anyone, at \u{fffd}all?").await;
    ada.say(&format!("say {}", "a".repeat(501)));
    ada.until("That was not sent").await;

    let mut ben = Dialogue::start(ben_desk.command(&format!("play --game {id} --name Ben")));
    ben.until("Ada says: Anyone, at \u{fffd}all?").await;
    ben.say("/say resign");
    let mut heard = ada.until("Ben says: resign").await;

    server.kill();
    let again = ["serve", "--listen", &address, "--database", &database.url];
    let _server = Process::serving(tidelog().args(again)).await;
    ben.say("resign");
    heard += &ada.until("Type rematch").await;
    ben.until("Type rematch").await;
    ben.say("say good game");
    heard += &ada.until("Ben says: good game").await;
    assert_eq!(heard.matches(" says: ").count(), 2, "each message is shown once: {heard}");
}

#[tokio::test]
async fn a_watcher_hears_the_other_spectators_and_not_the_table() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    let impostor = service.anyone.sign_up("Ada").await;
    for (author, text) in [(&ada, "at the table"), (&impostor, "from the stands")] {
        let (game_id, text) = (matchup.id.clone(), text.into());
        author.call(SendMessageRequest { game_id, text, ..default() }).await.unwrap();
    }
    let desk = Desk::calling(&service.address);
    let token = service.anyone.sign_up("Cleo").await.token.unwrap();
    let line = format!("play --game {} --token {token}", matchup.id);
    let heard = Dialogue::start(desk.command(&line)).until(" says: ").await;
    assert!(heard.ends_with("(Spectator) Ada says: from the stands\n"), "{heard}");
}

#[tokio::test]
async fn bots_fill_the_empty_seats() {
    let (desk, script) = (Desk::new(), "start Random\n2,2\nstart\n");
    let output = desk.output("play blue-lagoon --seats me,open,open --first 0", script).await;
    let story =
        ["Type start", "Ada places a settler at 2,2.", "Random bot (seat 2) places", "started"];
    assert_tells(&output, &story);
}

#[tokio::test]
async fn seats_that_are_numbered_anew_keep_their_names_in_every_command() {
    let service = Service::in_the_past().await;
    let desk = Desk::calling(&service.address);
    for game in ["blue-lagoon", "crazy-eights"] {
        let ben = service.anyone.sign_up("Ben").await;
        let mut ada =
            Dialogue::start(desk.command(&format!("play {game} --seats open,open,open,me")));
        let id = game_id(&ada.until("Waiting for players.").await).to_owned();
        ben.call(JoinGameRequest { game_id: id.clone(), seat: Some(2), ..default() })
            .await
            .unwrap();
        ada.until("Ben takes seat 2.").await;
        ada.say("start");
        let start = ada.until("The game starts").await;
        assert!(!start.contains("takes seat"), "{start}");

        let resumed = desk.output(&format!("play --game {id}"), "").await;
        assert!(!resumed.contains("takes seat"), "{resumed}");
        let ada_id = ben.get(&id).await.unwrap().creator_id;
        let players = vec![ben.clone(), service.backend.acting_as(&ada_id)];
        let matchup = Matchup { id: id.clone(), players };
        matchup.play_until(1, |game| game.sequence >= 9).await;
        ada.say("resign");
        ada.until("Ben wins by resignation.").await;

        let replay = desk.output(&format!("replay {id}"), "").await;
        assert_tells(
            &replay,
            &["Ben takes seat 2.", "The game starts", "Ada resigns.", "Ben wins"],
        );
        let csv = desk.output(&format!("export {id} --format csv"), "").await;
        assert_tells(&csv, &[&format!(",0,Ben,{},,true,", ben.id)]);
        assert_tells(&csv, &[&format!(",1,Ada,{ada_id},,false,")]);

        desk.output(&format!("export {id} -o game.json"), "").await;
        let copy = desk.output("import game.json", "").await;
        let replay = desk.output(&format!("replay {}", copy.trim()), "").await;
        assert_tells(&replay, &["Ben takes seat 2.", "Ada resigns.", "Ben wins"]);
        for source in [id.clone(), format!("game.json --game {EXAMPLE_GAMES}")] {
            let review = desk.output(&format!("review {source}"), "").await;
            assert_tells(&review, &["ACCURACY", "\nBen ", "\nAda "]);
            assert!(!review.contains("Seat 2"), "{review}");
        }
    }
}

#[tokio::test]
async fn a_sign_in_code_makes_another_terminal_the_same_player() {
    let service = Service::start().await;
    let (laptop, phone) = (Desk::calling(&service.address), Desk::calling(&service.address));
    assert!(laptop.complaint("player code", "").await.contains("you are no player here"));
    let opening = laptop.output("play salvo --seats me,random", "").await;
    // A guest of the same name.
    phone.output("play salvo --seats me,random", "").await;

    let made = laptop.output("player code", "").await;
    let typed = made.lines().next().unwrap().to_lowercase().replace('-', " ");
    let sign_in = format!("player sign-in {typed}");
    assert_eq!(phone.output(&sign_in, "").await, "You are signed in as Ada.\n");
    assert!(phone.complaint(&sign_in, "").await.contains("code"), "it works once");
    for desk in [&laptop, &phone] {
        let own = desk.json("games --mine --json").await;
        assert_eq!((own.len(), own[0]["id"].as_str()), (1, Some(game_id(&opening))));
    }
    let resume = format!("play --game {}", game_id(&opening));
    assert_tells(&phone.output(&resume, "auto\n").await, &["Ada places a fleet."]);

    phone.output("player sign-out-others", "").await;
    assert!(laptop.json("games --mine --json").await.is_empty());
    let ada = phone.json("games --mine --json").await[0]["creatorId"].take();
    let token = service.backend.token.as_ref().unwrap();
    let line = format!("player code --player {} --token {token}", ada.as_str().unwrap());
    let made = laptop.output(&line, "").await;
    laptop.output(made.split_once("  tidelog ").unwrap().1.trim(), "").await;
    assert_eq!(laptop.json("games --mine --json").await[0]["creatorId"], ada);
}
