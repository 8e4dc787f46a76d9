//! No request panics or hangs the server. Every field of every request, however deep, is given
//! each value that a careless client might send.

use std::collections::HashMap;

use prost::Message;
use prost_reflect::{
    DynamicMessage, FieldDescriptor, Kind, MapKey, MethodDescriptor, ReflectMessage, Value,
};
use tonic::{Request, client::Grpc};
use tonic_prost::ProstCodec;

use crate::harness::*;

const TEXTS: [&str; 6] =
    ["", "\0", "a\0b", "\u{1b}[2J\r\n\t", "\u{202e}\u{fffd}🐙", "'\"; --%?$1\\"];

/// It holds itself, so it is spoilt as a whole, and not field by field.
const JSON: &str = "google.protobuf.Value";

fn odd_json() -> Vec<Value> {
    let nan = Some(prost_types::value::Kind::NumberValue(f64::NAN));
    let deep = (0..30).fold(json!(1), |inner, _| json!([inner]));
    let sound = [json!(null), json!(1e300), json!(TEXTS), json!({ "__proto__": {} }), deep];
    let all =
        [None, nan].map(|kind| prost_types::Value { kind }).into_iter().chain(sound.map(to_wire));
    all.map(|it| Value::Message(it.transcode_to_dynamic())).collect()
}

fn odd_values(kind: &Kind) -> Vec<Value> {
    match kind {
        Kind::Uint32 => [0, 255, 256, 1 << 16, u32::MAX].map(Value::U32).into(),
        Kind::Uint64 => [0, u64::MAX].map(Value::U64).into(),
        Kind::Int32 | Kind::Sint32 => [i32::MIN, -1, i32::MAX].map(Value::I32).into(),
        Kind::Int64 | Kind::Sint64 => [i64::MIN, -1, i64::MAX].map(Value::I64).into(),
        Kind::Double => [f64::NAN, f64::INFINITY].map(Value::F64).into(),
        Kind::Bool => [false, true].map(Value::Bool).into(),
        Kind::Enum(_) => [-1, 0, 99, i32::MAX].map(Value::EnumNumber).into(),
        Kind::String => TEXTS.map(|text| Value::String(text.into())).into(),
        Kind::Bytes => ["", "\0", "[]"].map(|it| Value::Bytes(it.into())).into(),
        Kind::Message(message) if message.full_name() == JSON => odd_json(),
        Kind::Message(message) => vec![Value::Message(DynamicMessage::new(message.clone()))],
        other => panic!("add odd values for {other:?}"),
    }
}

/// Odd values in place of this one, and inside it.
fn spoil_value(kind: &Kind, value: &Value) -> Vec<Value> {
    let message = value.as_message().filter(|it| it.descriptor().full_name() != JSON);
    let inside = message.into_iter().flat_map(spoil).map(Value::Message);
    odd_values(kind).into_iter().chain(inside).collect()
}

fn spoil_field(field: &FieldDescriptor, value: &Value) -> Vec<Value> {
    let kind = field.kind();
    match value {
        Value::Map(_) if field.full_name() == "google.protobuf.Struct.fields" => {
            let entry = |(key, value): (&&str, _)| [(MapKey::String(key.to_string()), value)];
            TEXTS.iter().cycle().zip(odd_json()).map(|it| Value::Map(entry(it).into())).collect()
        }
        Value::Map(_) => {
            let entry = |key: &str, value: &str| {
                Value::Map(HashMap::from([(
                    MapKey::String(key.into()),
                    Value::String(value.into()),
                )]))
            };
            TEXTS.iter().flat_map(|text| [entry(text, "value"), entry("key", text)]).collect()
        }
        Value::List(items) => {
            let first = items.first().cloned().unwrap_or_else(|| Value::default_value(&kind));
            let rest = items.get(1..).unwrap_or_default();
            let spoilt = spoil_value(&kind, &first).into_iter().map(|it| [&[it], rest].concat());
            spoilt.chain([vec![first; 300]]).map(Value::List).collect()
        }
        _ => spoil_value(&kind, value),
    }
}

/// Copies of the message, each with one field unset or odd. Setting the other arm of a `oneof`
/// makes, among other things, a move for the other game.
fn spoil(message: &DynamicMessage) -> Vec<DynamicMessage> {
    let mut spoilt = Vec::new();
    for field in message.descriptor().fields() {
        let mut copy = message.clone();
        copy.clear_field(&field);
        spoilt.push(copy.clone());
        for value in spoil_field(&field, &message.get_field(&field)) {
            copy.set_field(&field, value);
            spoilt.push(copy.clone());
        }
    }
    spoilt
}

/// Whether the call was served. Of a stream, only the opening is awaited.
async fn send(caller: &Client, method: &MethodDescriptor, message: DynamicMessage) -> Reply<()> {
    let mut request = Request::new(message);
    let bearer = format!("Bearer {}", caller.token.as_ref().unwrap());
    request.metadata_mut().insert("authorization", bearer.parse().unwrap());
    let path = format!("/{}/{}", method.parent_service().full_name(), method.name());
    let mut grpc = Grpc::new(caller.channel());
    grpc.ready().await.unwrap();
    let codec = ProstCodec::<DynamicMessage, ()>::default();
    let call = grpc.server_streaming(request, path.parse().unwrap(), codec);
    Ok(patiently("the reply", call).await.map(drop)?)
}

/// Sends every spoilt copy of a sound, encoded request, and then the request itself.
pub async fn assert_withstood(caller: &Client, rpc: &str, sound: &[u8]) {
    let api = api();
    let mut methods = api.services().flat_map(|service| service.methods().collect::<Vec<_>>());
    let method = methods.find(|method| method.name() == rpc).unwrap();
    let sound = DynamicMessage::decode(method.input(), sound).unwrap();
    let mut served = 0;
    for request in spoil(&sound).into_iter().chain([sound]) {
        let Err(refusal) = send(caller, &method, request.clone()).await else {
            served += 1;
            continue;
        };
        // The first two are what a panic looks like from outside.
        let faults = [ErrorReason::Unspecified, ErrorReason::TryAgain, ErrorReason::CorruptLog];
        let is_plain = !refusal.message.contains(char::is_control);
        assert!(!faults.contains(&refusal.reason) && is_plain, "{rpc} {request}: {refusal:?}");
        let reason = refusal.reason;
        Reply::<()>::Err(refusal).refused(reason);
    }
    assert!(served > 0, "no {rpc} got past the first checks");
}

#[tokio::test]
async fn no_field_of_any_request_harms_the_server() {
    let undoable = script(&counting("toMove: () => [0], undoable: () => true"));
    let service = Service::start_with(move |config| config.games.push(undoable.clone())).await;
    let [ada, ben, cleo] = service.players().await;
    let players = [ada.clone(), ben.clone()];
    let running = async || Matchup::start(lagoon(), &players).await.id;
    let finished = async || ada.resign(&running().await).await.unwrap().id;
    let waiting = async || ben.create(lagoon(), &[me(), invite(&ada), open()]).await.unwrap().id;

    for rpc in rpc_names() {
        // All requests about one game begin with its id, so this one stands for any of them.
        let about = |game_id| ExportGameRequest { game_id }.encode_to_vec();
        let (caller, sound) = match rpc.as_str() {
            "CreateGame" => {
                let (settings, seats) = (Some(timed(per_move(60), duel())), vec![me(), open()]);
                (&ada, CreateGameRequest { settings, seats, ..default() }.encode_to_vec())
            }
            "FindGame" => {
                (&ada, FindGameRequest { settings: Some(duel()), ..default() }.encode_to_vec())
            }
            "JoinGame" | "LeaveGame" => (&ada, about(waiting().await)),
            "MakeMove" => (&ada, text_move(&running().await, WATER[0]).encode_to_vec()),
            "SuggestMove" => {
                let (game_id, level) = (running().await, BotLevel::Random.into());
                (&ada, SuggestMoveRequest { game_id, level, seat: None }.encode_to_vec())
            }
            "AnalyzePosition" => {
                let matchup = Matchup::start(duel(), &players).await;
                matchup.play(&["Sloop A1 h", "Sloop A1 h", "A1", "A1", "A2"]).await;
                let line = vec![Move { kind: Some(fire(vec![cell(1, 1)])) }];
                let request = AnalyzePositionRequest { game_id: matchup.id, line, ..default() };
                (&ada, request.encode_to_vec())
            }
            "Propose" => {
                let (game_id, kind) = (running().await, proposal::Kind::Draw.into());
                (&ada, ProposeRequest { game_id, kind, ..default() }.encode_to_vec())
            }
            "AnswerProposal" => {
                let game = ben.propose(&running().await, proposal::Kind::Draw).await.unwrap();
                let (game_id, proposal_sequence) = (game.id, game.sequence);
                (
                    &ada,
                    AnswerProposalRequest { game_id, proposal_sequence, ..default() }
                        .encode_to_vec(),
                )
            }
            "GetGame" | "Resign" | "WatchGame" | "ReplayGame" | "RenderGame" | "ForkGame" => {
                (&ada, about(running().await))
            }
            "RematchGame" | "ExportGame" | "ReviewGame" => (&ada, about(finished().await)),
            "DeleteGame" => (&service.operator, about(finished().await)),
            "AnnulGame" => {
                let matchup = Matchup::start(rated(classic()), &players).await;
                matchup.play(&[FLEET, FLEET]).await;
                (&service.operator, about(ada.resign(&matchup.id).await.unwrap().id))
            }
            "WatchAllGames" => (&service.operator, Vec::new()),
            "AdjudicateGame" => {
                let request = AdjudicateGameRequest {
                    game_id: running().await,
                    ranks: vec![2, 1],
                    ..default()
                };
                (&service.operator, request.encode_to_vec())
            }
            "UndoMove" => {
                let matchup = Matchup::start(custom("count"), &players).await;
                matchup.play(&["1"]).await;
                (&ada, about(matchup.id))
            }
            "PauseGame" => {
                let (game_id, pause) = (running().await, seconds(60));
                (
                    &service.operator,
                    PauseGameRequest { game_id, pause, ..default() }.encode_to_vec(),
                )
            }
            "UpgradeGames" => {
                let game_ids = vec![Matchup::start(custom("count"), &players).await.id];
                let request = UpgradeGamesRequest { custom_game: "count".into(), game_ids };
                (&service.operator, request.encode_to_vec())
            }
            "GiveTime" => {
                let id = Matchup::start(timed(in_all(60), lagoon()), &players).await.id;
                (&ada, gift(&id, 1, 10).encode_to_vec())
            }
            "ImportGame" => {
                let record = ada.export(&finished().await).await.ok();
                (&ada, ImportGameRequest { record, ..default() }.encode_to_vec())
            }
            "CreatePlayer" => {
                (&ada, CreatePlayerRequest { name: "Cleo".into(), ..default() }.encode_to_vec())
            }
            "DeletePlayer" => {
                let player_id = ada.sign_up("Cleo").await.id;
                (&service.operator, DeletePlayerRequest { player_id }.encode_to_vec())
            }
            "ListLeaders" => (
                &ada,
                ListLeadersRequest { kind: GameKind::Battleship.into(), ..default() }
                    .encode_to_vec(),
            ),
            "StartGame" => {
                let game_id = ada.create(lagoon(), &[me(), me(), open()]).await.unwrap().id;
                (&ada, about(game_id))
            }
            "WatchPresence" | "WatchChat" => (&ada, about(running().await)),
            "SendMessage" => (&ada, message(&running().await, "Hello").encode_to_vec()),
            "DeleteMessage" => {
                let game_id = running().await;
                let number = ada.say(&game_id, "Hello").await.unwrap().number;
                (&ada, DeleteMessageRequest { game_id, number }.encode_to_vec())
            }
            "SignIn" => {
                (&ada, SignInRequest { code: ben.sign_in_code("").await.unwrap() }.encode_to_vec())
            }
            "SignOut" => (&cleo, Vec::new()),
            "BlockPlayer" => {
                let player_id = ada.sign_up("Dev").await.id;
                (&ada, BlockPlayerRequest { player_id, unblock: false }.encode_to_vec())
            }
            "ListPlayers" => (&service.operator, Vec::new()),
            "ExportPlayer" => (&service.operator, about(ada.id.clone())),
            "CreateLadder" => {
                let request = CreateLadderRequest { ladder: Some(ladder("duels")) };
                (&service.operator, request.encode_to_vec())
            }
            "CloseLadder" => {
                let name = service.operator.add_ladder(ladder("closing")).await.unwrap().name;
                (&service.operator, CloseLadderRequest { name }.encode_to_vec())
            }
            // It needs an issuer, so `jwt::linking` tries it.
            "LinkJwt" => continue,
            _ => (&ada, Vec::new()),
        };
        assert_withstood(caller, &rpc, &sound).await;
    }
    let (name, external_id) = ("Cleo".into(), "cleo".to_owned());
    let user = CreatePlayerRequest { name, external_id: external_id.clone(), age: None };
    let seats = vec![place(&ada), place(&ben)];
    let suspension =
        UpdatePlayerRequest { player_id: ben.id.clone(), suspended: Some(false), ..default() };
    for (rpc, sound) in [
        ("CreatePlayer", user.encode_to_vec()),
        ("GetPlayer", GetPlayerRequest { external_id, ..default() }.encode_to_vec()),
        (
            "CreateGame",
            CreateGameRequest { settings: Some(duel()), seats, ..default() }.encode_to_vec(),
        ),
        ("UpdatePlayer", suspension.encode_to_vec()),
    ] {
        assert_withstood(&service.backend, rpc, &sound).await;
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn no_field_of_a_move_harms_any_game() {
    let service = Service::start().await;
    for variant in VARIANTS {
        let matchup =
            Matchup::start((variant.settings)(), &service.crowd(variant.seats).await).await;
        for _ in 0..3 {
            let game = matchup.game().await;
            let sound = matchup.any_move(&game, 1).await;
            let mover = &matchup.players[sound.seat() as usize];
            // Only judged, so that each meets the same position, until that field's own turn.
            let judged = MakeMoveRequest { validate_only: true, ..sound };
            assert_withstood(mover, "MakeMove", &judged.encode_to_vec()).await;
            assert!(matchup.game().await.sequence > game.sequence);
        }
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_page_token_that_is_forged_or_from_another_list_is_refused_and_a_stale_one_works() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let older = ada.create(duel(), &[]).await.unwrap().id;
    let newer = ada.create(duel(), &[]).await.unwrap().id;
    let first = ada.call(ListGamesRequest { page_size: 1, ..default() }).await.unwrap();
    let token = first.next_page_token;
    let page = |page_token| ada.list(ListGamesRequest { page_token, ..default() });

    for at in 0..token.len() {
        let other = if token[at..].starts_with('A') { 'B' } else { 'A' };
        page(format!("{}{other}{}", &token[..at], &token[at + 1..])).await.invalid("page_token");
        page(token[at + 1..].to_owned() + "=").await.invalid("page_token");
    }
    let kind = GameKind::Battleship.into();
    let leaders = ListLeadersRequest { kind, page_token: token.clone(), ..default() };
    ada.call(leaders).await.invalid("page_token");

    service.operator.call(DeleteGameRequest { game_id: newer }).await.unwrap();
    assert_eq!(page(token).await.unwrap(), [older]);
}
