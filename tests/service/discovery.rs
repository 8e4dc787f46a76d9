//! Health and reflection: what lets a client with no copy of the API find its way.

use std::process::Command;

use prost::Message;
use prost_types::FileDescriptorProto;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};

use crate::harness::*;

const SERVICES: [&str; 5] = [
    "tidelog.v1.ChatService",
    "tidelog.v1.LadderService",
    "tidelog.v1.GameService",
    "tidelog.v1.PlayerService",
    "tidelog.v1.TournamentService",
];

#[tokio::test]
async fn the_server_and_each_service_report_their_health() {
    let service = Service::start().await;
    let mut health = HealthClient::new(service.anyone.channel());
    for name in [""].into_iter().chain(SERVICES) {
        let reply = health.check(HealthCheckRequest { service: name.into() }).await.unwrap();
        assert_eq!(reply.into_inner().status(), ServingStatus::Serving, "{name}");
    }
}

#[tokio::test]
async fn a_stopping_server_ends_the_streams_of_health_and_reflection() {
    use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;

    let mut service = Service::start().await;
    let mut health = HealthClient::new(service.anyone.channel());
    let watch = health.watch(HealthCheckRequest::default()).await;
    let mut watch = Stream::from(watch.unwrap().into_inner());
    assert_eq!(watch.next().await.status(), ServingStatus::Serving);
    let mut reflection = ServerReflectionClient::new(service.anyone.channel());
    let answers = reflection.server_reflection_info(tokio_stream::pending()).await;
    let answers = Stream::from(answers.unwrap().into_inner());

    service.stop().await;
    watch.until(|it| it.status() == ServingStatus::NotServing).await;
    watch.rest().await.refused(ErrorReason::TryAgain);
    answers.rest().await.refused(ErrorReason::TryAgain);
}

macro_rules! reflection_test {
    ($test:ident, $version:ident) => {
        #[tokio::test]
        async fn $test() {
            use tonic_reflection::pb::$version::{
                ServerReflectionRequest, server_reflection_client::ServerReflectionClient,
                server_reflection_request::MessageRequest,
                server_reflection_response::MessageResponse,
            };
            let service = Service::start().await;
            let ask = async |question| {
                let request =
                    ServerReflectionRequest { message_request: Some(question), ..default() };
                let mut client = ServerReflectionClient::new(service.anyone.channel());
                let reply = client.server_reflection_info(tokio_stream::once(request)).await;
                reply.unwrap().into_inner().message().await.unwrap().unwrap().message_response
            };

            let answer = ask(MessageRequest::ListServices(default())).await;
            let Some(MessageResponse::ListServicesResponse(list)) = answer else {
                panic!("{answer:?}")
            };
            for name in SERVICES.into_iter().chain(["grpc.health.v1.Health"]) {
                assert!(list.service.iter().any(|service| service.name == name), "no {name}");
            }

            let answer = ask(MessageRequest::FileContainingSymbol(SERVICES[2].into())).await;
            let Some(MessageResponse::FileDescriptorResponse(files)) = answer else {
                panic!("{answer:?}")
            };
            let file = FileDescriptorProto::decode(&*files.file_descriptor_proto[0]).unwrap();
            let places = file.source_code_info.expect("comments are kept").location;
            assert!(places.iter().any(|place| place.leading_comments().trim() == "Plays a move."));
        }
    };
}

reflection_test!(reflection_v1_describes_the_api_with_its_comments, v1);
reflection_test!(reflection_v1alpha_describes_the_api_with_its_comments, v1alpha);

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs grpcurl"]
async fn grpcurl_plays_a_move_and_reads_a_refusal() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let make_move = || {
        let bearer = format!("authorization: Bearer {}", ada.token.as_ref().unwrap());
        let request = serde_json::json!({ "game_id": matchup.id, "move": { "text": WATER[0] } });
        let mut grpcurl = Command::new("grpcurl");
        grpcurl.args(["-plaintext", "-max-time", "60", "-H", &bearer, "-d", &request.to_string()]);
        grpcurl.args([&service.address, "tidelog.v1.GameService/MakeMove"]).output().unwrap()
    };

    let played: serde_json::Value = serde_json::from_slice(&make_move().stdout).unwrap();
    assert_eq!(played["events"][0]["blueLagoon"]["piecePlaced"]["piece"], "PIECE_SETTLER");
    let refused = String::from_utf8(make_move().stderr).unwrap();
    assert!(refused.contains(r#""reason": "NOT_YOUR_TURN""#), "{refused}");
}
