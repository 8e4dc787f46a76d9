//! Who may do what: every RPC, for every kind of caller, at each visibility.

use futures_util::future::join_all;

use crate::harness::*;

/// An RPC, the status of the game that it is tried on, and what each caller gets: first where the
/// game is public or unlisted, then where it is private.
///
/// The callers are anonymous, a stranger, an invited player, a seated player, the creator (who
/// has no seat) and the operator. An invitation lasts only until the start, so the invited player
/// always tries a game that is still waiting.
///
/// `+` allowed, `T` INVALID_TOKEN, `N` GAME_NOT_FOUND, `S` NOT_YOUR_SEAT, `A` NOT_ALLOWED,
/// `W` WRONG_STATUS, `K` SEAT_TAKEN, `U` SUSPENDED, `F` INVALID_FIELD, `P` PROPOSAL_UNAVAILABLE.
#[rustfmt::skip]
const TABLE: &[(&str, Status, &str, &str)] = &[
    ("GetGame",        Status::Playing,  "+ + + + + +", "N N + + + +"),
    ("WatchGame",      Status::Playing,  "+ + + + + +", "N N + + + +"),
    ("ReplayGame",     Status::Playing,  "+ + + + + +", "N N + + + +"),
    ("RenderGame",     Status::Playing,  "+ + + + + +", "N N + + + +"),
    ("ExportGame",     Status::Finished, "+ + W + + +", "N N W + + +"),
    ("ListGames",      Status::Waiting,  "+ + + + + +", "+ + + + + +"),
    ("ListCustomGames", Status::Waiting, "+ + + + + +", "+ + + + + +"),
    ("WatchMyGames",   Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("CreateGame",     Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("FindGame",       Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("ImportGame",     Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("JoinGame",       Status::Waiting,  "T + + + + A", "T N + + K A"),
    ("LeaveGame",      Status::Waiting,  "T S + + + A", "T N + + + A"),
    ("ForkGame",       Status::Playing,  "T + W + + A", "T N W + + A"),
    ("MakeMove",       Status::Playing,  "T S S + S A", "T N S + S A"),
    // A watch, and then a move.
    ("Play",           Status::Playing,  "T S S + S A", "N N S + S A"),
    ("SuggestMove",    Status::Playing,  "T S S + S A", "T N S + S A"),
    ("AnalyzePosition", Status::Playing, "T S S + S A", "N N S + S A"),
    ("AnalyzePosition", Status::Finished, "+ + S + + +", "N N S + + +"),
    ("ReviewGame",     Status::Finished, "+ + W + + +", "N N W + + +"),
    ("Resign",         Status::Playing,  "T S S + S A", "T N S + S A"),
    ("Propose",        Status::Playing,  "T S S + S A", "T N S + S A"),
    ("AnswerProposal", Status::Playing,  "T S S + S A", "T N S + S A"),
    ("RematchGame",    Status::Finished, "T S S + S A", "T N S + S A"),
    ("DeleteGame",     Status::Playing,  "T A A A A +", "T A A A A +"),
    ("WatchAllGames",  Status::Playing,  "T A A A A +", "T A A A A +"),
    ("AdjudicateGame", Status::Playing,  "T A A A A +", "T A A A A +"),
    // The game is unrated, so whoever may annul it is told that there is nothing to annul.
    ("AnnulGame",      Status::Finished, "T A A A A W", "T A A A A W"),
    // There is no move to undo.
    ("UndoMove",       Status::Playing,  "T S S P S A", "T N S P S A"),
    ("PauseGame",      Status::Playing,  "T A A A A +", "T A A A A +"),
    ("UpgradeGames",   Status::Playing,  "T A A A A +", "T A A A A +"),
    ("GiveTime",       Status::Playing,  "T S S + S +", "T N S + S +"),
    ("CreatePlayer",   Status::Waiting,  "+ + + + + +", "+ + + + + +"),
    ("GetPlayer",      Status::Waiting,  "+ + + + + +", "+ + + + + +"),
    ("ListLeaders",    Status::Waiting,  "+ + + + + +", "+ + + + + +"),
    ("UpdatePlayer",   Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("RotateToken",    Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("StartGame",      Status::Waiting,  "T A A A + A", "T N A A + A"),
    ("WatchPresence",  Status::Playing,  "+ + + + + +", "N N + + + +"),
    ("WatchChat",      Status::Playing,  "+ + + + + +", "N N + + + +"),
    ("SendMessage",    Status::Playing,  "T + + + + A", "T N + + + A"),
    ("CreateSignInCode", Status::Waiting, "T + + + + A", "T + + + + A"),
    ("SignOut",        Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("BlockPlayer",    Status::Waiting,  "T + + + + A", "T + + + + A"),
    ("ListPlayers",    Status::Waiting,  "T A A A A +", "T A A A A +"),
    ("CreateLadder",   Status::Waiting,  "T A A A A +", "T A A A A +"),
    ("ListLadders",    Status::Waiting,  "+ + + + + +", "+ + + + + +"),
    // There is no such message, code, issuer or ladder.
    ("DeleteMessage",  Status::Playing,  "T A A A A F", "T N A A A F"),
    ("SignIn",         Status::Waiting,  "F F F F F F", "F F F F F F"),
    ("LinkJwt",        Status::Waiting,  "T F F F F A", "T F F F F A"),
    ("CloseLadder",    Status::Waiting,  "T A A A A F", "T A A A A F"),
    // Of the seated player.
    ("ExportPlayer",   Status::Waiting,  "T A A A A +", "T A A A A +"),
    ("DeletePlayer",   Status::Waiting,  "T A A + A +", "T A A + A +"),
];

const INVITED: usize = 2;
const SEATED: usize = 3;
const OPERATOR: usize = 5;

// More callers, whose columns follow from those of the table.
const BACKEND: usize = 6;
const ACTING_AS_SEATED: usize = 7;
const SUSPENDED_SEATED: usize = 8;

/// Besides the calls that only read, all that a suspended player may make.
const OPEN_TO_THE_SUSPENDED: [&str; 3] = ["SuggestMove", "DeletePlayer", "SignOut"];
const READS: [&str; 8] =
    ["Get", "List", "Watch", "Replay", "Render", "Export", "Analyze", "Review"];

pub fn letter(reply: &Reply<String>) -> String {
    let Err(refusal) = reply else { return "+".into() };
    match refusal.reason {
        ErrorReason::InvalidToken => "T".into(),
        ErrorReason::GameNotFound | ErrorReason::TournamentNotFound => "N".into(),
        ErrorReason::NotYourSeat => "S".into(),
        ErrorReason::NotAllowed => "A".into(),
        ErrorReason::WrongStatus => "W".into(),
        ErrorReason::SeatTaken => "K".into(),
        ErrorReason::Suspended => "U".into(),
        ErrorReason::ProposalUnavailable => "P".into(),
        ErrorReason::InvalidField => "F".into(),
        _ => format!("{refusal:?}"),
    }
}

/// Makes one call, as the caller in one column, on a new game with new players.
async fn attempt(
    service: &Service,
    record: &GameRecord,
    visibility: Visibility,
    (rpc, status): (&str, Status),
    column: usize,
) -> Reply<String> {
    let [stranger, invited, seated, creator] = service.players().await;
    let status = if column == INVITED { Status::Waiting } else { status };
    let mut seats = vec![invite(&seated), invite(&invited)];
    if status == Status::Waiting && visibility != Visibility::Private {
        seats.push(open());
    }
    let settings = timed(in_all(600), visible(visibility, lagoon()));
    let id = creator.create(settings, &seats).await.unwrap().id;
    let mut game = seated.join(&id).await.unwrap().game.unwrap();
    if status != Status::Waiting {
        game = invited.join(&id).await.unwrap().game.unwrap();
    }
    if status == Status::Finished {
        game = invited.resign(&id).await.unwrap();
    } else if status == Status::Playing && rpc == "AnswerProposal" {
        game = invited.propose(&id, proposal::Kind::Draw).await.unwrap();
    }

    if column == SUSPENDED_SEATED {
        service.operator.suspend(&seated.id, true).await.unwrap();
    }

    let Service { anyone, operator, backend, .. } = service;
    let acting = &backend.acting_as(&seated.id);
    let callers =
        [anyone, &stranger, &invited, &seated, &creator, operator, backend, acting, &seated];
    let probe = Probe { game: &game, player_id: &seated.id, text: WATER[0], record };
    probe.call(callers[column], rpc).await
}

async fn any_record(service: &Service) -> GameRecord {
    let (finished, [ada, _]) = service.matchup(duel()).await;
    ada.resign(&finished.id).await.unwrap();
    ada.export(&finished.id).await.unwrap()
}

async fn assert_table_holds(visibility: Visibility) {
    let service = Service::start().await;
    let record = any_record(&service).await;

    let mut faults = Vec::new();
    for &(rpc, status, visible, private) in TABLE {
        let attempts =
            (0..6).map(|column| attempt(&service, &record, visibility, (rpc, status), column));
        let got = join_all(attempts).await.iter().map(letter).collect::<Vec<_>>().join(" ");
        let expected = if visibility == Visibility::Private { private } else { visible };
        if got != expected {
            faults.push(format!("{rpc}: expected {expected}, got {got}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_table_has_every_rpc() {
    for rpc in rpc_names() {
        assert!(TABLE.iter().any(|row| row.0 == rpc), "add {rpc} to the table");
    }
}

#[tokio::test]
async fn the_table_holds_for_public_games() {
    assert_table_holds(Visibility::Public).await;
}

#[tokio::test]
async fn the_table_holds_for_unlisted_games() {
    assert_table_holds(Visibility::Unlisted).await;
}

#[tokio::test]
async fn the_table_holds_for_private_games() {
    assert_table_holds(Visibility::Private).await;
}

#[tokio::test]
async fn the_back_end_and_the_suspended_differ_from_the_table_only_as_they_should() {
    let service = &Service::start().await;
    let record = &any_record(service).await;
    let rows = TABLE.iter().map(async |&(rpc, status, _, private)| {
        let row: Vec<&str> = private.split(' ').collect();
        let reads = READS.iter().any(|verb| rpc.starts_with(verb));
        let is_a_command = ["+", "P"].contains(&row[SEATED]) || rpc == "StartGame";
        let is_spared = reads || OPEN_TO_THE_SUSPENDED.contains(&rpc) || !is_a_command;
        let expected = [
            // These calls name no seats, and the back-end has none of its own.
            (BACKEND, if ["CreateGame", "ForkGame"].contains(&rpc) { "F" } else { row[OPERATOR] }),
            (ACTING_AS_SEATED, if rpc == "RotateToken" { "A" } else { row[SEATED] }),
            (SUSPENDED_SEATED, if is_spared { row[SEATED] } else { "U" }),
        ];
        for (column, expected) in expected {
            let reply = attempt(service, record, Visibility::Private, (rpc, status), column).await;
            assert_eq!(letter(&reply), expected, "{rpc}, column {column}");
        }
    });
    join_all(rows).await;
}

#[tokio::test]
async fn a_stranger_cannot_tell_a_private_game_from_one_that_is_gone() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(visible(Visibility::Private, lagoon())).await;
    let [stranger] = service.players().await;
    let (game, record) = (&matchup.game().await, &default());
    let probe = Probe { game, player_id: &ada.id, text: WATER[0], record };
    let refusals = async || {
        let mut refusals = Vec::new();
        for rpc in rpc_names() {
            refusals.push(probe.call(&stranger, &rpc).await.err());
        }
        refusals.push(stranger.get_at(&matchup.id, 999, as_seat(7)).await.err());
        refusals
    };

    let private = refusals().await;
    service.operator.call(DeleteGameRequest { game_id: matchup.id.clone() }).await.unwrap();
    assert_eq!(private, refusals().await);
}
