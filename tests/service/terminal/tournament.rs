//! `tidelog tournament`, and what `tidelog prune` does to tournaments.

use super::*;
use crate::harness::tournament::Format;

#[tokio::test]
async fn an_organiser_holds_a_league_and_corrects_a_result() {
    let service = Service::start().await;
    let desk = Desk::calling(&service.address);
    let create = "tournament create League connect-four --format round-robin";
    assert_eq!(desk.run(create, "").await.code, Some(2), "it needs a clock");
    let id = desk.output(&format!("{create} --per-move 60"), "").await.trim().to_owned();
    assert_eq!(desk.json("tournament list --json").await[0]["id"], id);
    for name in ["Ada", "=Ben", "Cleo"] {
        desk.output(&format!("tournament join {id} --name {name}"), "").await;
    }
    let complaint = desk.complaint(&format!("tournament start {id} --name Cleo"), "").await;
    assert!(complaint.contains("only the organiser"), "{complaint}");

    let mut follower = Dialogue::start(desk.command(&format!("tournament show {id} --follow")));
    follower.until("round robin, open").await;
    assert_tells(
        &desk.output(&format!("tournament start {id}"), "").await,
        &["round 1 of 3", "=Ben", "bye"],
    );
    follower.until("round 1 of 3").await;
    let mut shown = String::new();
    for result in ["1 1-0", "3 draw", "5 0-1", "1 0-1"] {
        shown = desk.output(&format!("tournament result {id} {result}"), "").await;
    }
    follower.until("finished").await;
    let table = [
        "#  RANK  PLAYER  POINTS  S-B   W-D-L  SEED  1  2  3",
        "1  1     Cleo    1.5     1.25  1-1-0  3     x  1  ½",
    ];
    assert_tells(
        &shown,
        &["League: connect-four, round robin, finished", &table.join("\n"), "0-1 (set)"],
    );
    let csv = desk.output(&format!("tournament show {id} --csv"), "").await;
    assert_tells(&csv, &["rank,player_id,name,points", "\r\n1,", ",'=Ben,"]);
    let csv = desk.output(&format!("tournament show {id} --csv pairings"), "").await;
    assert_tells(
        &csv,
        &[
            "\r\n1,1,",
            ",'=Ben,",
            ",Cleo,second_wins,true,",
            "\r\n2,1,",
            ",Ada,,,bye,false,,false\r\n",
        ],
    );
    let json = desk.output(&format!("tournament show {id} --json --follow"), "").await;
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["standings"][0]["name"],
        "Cleo"
    );
}

#[tokio::test]
async fn a_knockout_is_drawn_as_a_bracket_and_a_swiss_by_rounds() {
    let service = Service::start().await;
    let (players, desk) = (service.crowd(3).await, Desk::calling(&service.address));
    let show = async |format| {
        let second = service.play_round(&service.hold(cup(format), &players).await, &players).await;
        desk.output(&format!("tournament show {}", second.id), "").await
    };
    let bracket = [
        " Ada ──┐",
        "       ├ Ada ──┐",
        " bye ──┘       │",
        "               ├ ?",
        " Ben ──┐       │",
        "       ├ Ben ──┘",
        " Cleo ─┘",
    ];
    assert_tells(&show(Format::Knockout).await, &["round 2 of 2", &bracket.join("\n")]);
    assert_tells(
        &show(Format::Swiss).await,
        &["BUCHHOLZ  W-D-L  SEED  R1   R2", "Ada", "1-0-0  1     +"],
    );
}

#[tokio::test]
async fn a_break_says_when_the_next_round_starts() {
    let service = Service::start().await;
    let (players, desk) = (service.crowd(3).await, Desk::calling(&service.address));
    let request = CreateTournamentRequest { round_break: seconds(300), ..cup(Format::Swiss) };
    let held = service.hold(request, &players).await;
    let mut follower =
        Dialogue::start(desk.command(&format!("tournament show {} --follow", held.id)));
    follower.until("round 1 of 2\n").await;
    service.operator.adjudicate(&undecided(&held)[0].game_id, &[1, 2]).await.unwrap();
    follower.until("round 1 of 2, next round at 2027-01-15T08:05:00Z\n").await;
}

#[tokio::test]
async fn forfeits_and_disqualifications_are_marked_and_a_cancelled_game_has_no_result() {
    let service = Service::start().await;
    let (players, desk) = (service.crowd(4).await, Desk::calling(&service.address));
    let run = async |line: String| {
        let token = service.operator.token.as_ref().unwrap();
        desk.output(&format!("tournament {line} --token {token}"), "").await
    };
    let id = service.hold(cup(Format::Knockout), &players).await.id;
    run(format!("result {id} 2 1-0")).await;
    service.clock.advance(60);
    service.anyone.await_tournament(&id, |it| it.status() == Stage::Finished).await;
    let bracket =
        [" Ada ────┐", "         ├ nobody ─┐", " Dev ────┘         │", "                   ├ Ben"];
    let shown = run(format!("show {id} --all-rounds")).await;
    assert_tells(&shown, &["won", &bracket.join("\n"), "0-0 (forfeit)"]);

    let said = run(format!("leave {id} --player {} --disqualify", players[1].id)).await;
    assert_eq!(said, "Disqualified.\n");
    let shown = run(format!("show {id}")).await;
    assert_tells(&shown, &["4  4     Ben (disqualified)  1       final", "├ Ben (disqualified)"]);
    assert!(!shown.contains("won"), "{shown}");
    assert_tells(
        &run(format!("show {id} --csv")).await,
        &["disqualified,seed\r\n", ",true,true,2\r\n"],
    );
    assert_tells(&run(format!("show {id} --csv pairings")).await, &["forfeit\r\n", ",true\r\n2,"]);

    let id = service.hold(cup(Format::Swiss), &players).await.id;
    run(format!("cancel {id}")).await;
    let shown = run(format!("show {id}")).await;
    assert_tells(&shown, &["0-0-0  1     .3", "no result"]);
}

#[tokio::test]
async fn pruning_erases_old_tournaments_and_spares_the_games_of_one_that_runs() {
    let (service, desk) = (Service::start().await, Desk::new());
    let players = service.crowd(4).await;
    let running =
        service.play_round(&service.hold(cup(Format::Swiss), &players).await, &players).await;
    let old =
        service.play_round(&service.hold(cup(Format::Swiss), &players[..2]).await, &players).await;
    let deletion = DeleteTournamentRequest { tournament_id: running.id.clone() };
    service.operator.call(deletion).await.refused(ErrorReason::WrongStatus);

    for (flags, said) in [
        (" --dry-run", "would erase 1 game and 1 tournament that"),
        (" --kind battleship", "erased 1 game that"),
        ("", "erased 0 games and 1 tournament that"),
    ] {
        assert_eq!(service.operator.tournament(&old.id).await.unwrap(), old);
        let line = format!("prune --finished-before 2100-01-01{flags}");
        let ran = super::bulk::beside(&service, &desk, &line).await;
        assert!(ran.stdout.starts_with(said), "{ran:?}");
    }
    service.operator.tournament(&old.id).await.refused(ErrorReason::TournamentNotFound);
    assert_eq!(service.operator.list(default()).await.unwrap().len(), 4);
    assert_eq!(service.play_rounds(running, &players).await.status(), Stage::Finished);
    succeeds(&mut verify(&service.database)).await;
}
