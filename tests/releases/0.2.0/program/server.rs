//! The new settings of `Server`, called through the clients of `tidelog::api`.

use std::{path::PathBuf, time::Duration};

use tidelog::{
    Config, Jwt, Server, Tls, Webhook,
    api::{
        CreateGameRequest, CreatePlayerRequest, CustomRules, ListTournamentsRequest,
        MakeMoveRequest, Move, PlayRequest, SeatRequest, Settings, WatchGameRequest,
        game_service_client::GameServiceClient, play_response::Kind,
        player_service_client::PlayerServiceClient,
        tournament_service_client::TournamentServiceClient,
    },
    custom::CustomGame,
};
use tonic::Request;

use crate::{Outcome, is_cloned};

pub async fn check(games: Vec<CustomGame>) -> Outcome {
    is_cloned::<Webhook>();
    assert!(Webhook::new("https://hooks.test", "too short").is_err());
    assert!(Tls::from_pem_files("no.pem", PathBuf::from("no.key")).is_err());

    let folder = std::env::temp_dir().join(format!("tidelog-0.2.0-{}", std::process::id()));
    std::fs::create_dir(&folder)?;
    let mut config = Config::new(folder.join("games.db").display().to_string());
    let jwt = Jwt::with_secret("issuer", "audience", [7; 32]);
    let jwt = jwt.or_audience("other").audience_claim("azp").audience_optional();
    config.other_jwts = vec![jwt.name_claims(["nickname"])];
    config.backend_token = Some(String::from("back-end"));
    config.feed_retention = Duration::from_secs(60);
    config.webhook = None::<Webhook>;
    config.games = games;
    config.quotas.tournaments_per_player = 1_u32;
    config.quotas.anonymous_streams = 1_u32;
    config.quotas.pictures_per_second = 1_u32;

    let server = Server::open(config).await?;
    let outcome = play(&server).await;
    server.end_streams();
    server.close().await;
    std::fs::remove_dir_all(folder)?;
    outcome
}

fn as_player<T>(id: &str, message: T) -> Request<T> {
    let mut request = Request::new(message);
    request.metadata_mut().insert("authorization", "Bearer back-end".parse().unwrap());
    request.metadata_mut().insert("tidelog-act-as", id.parse().unwrap());
    request
}

async fn play(server: &Server) -> Outcome {
    let sign_up = CreatePlayerRequest::default().with_name("Ada");
    let ada = PlayerServiceClient::new(server.routes()).create_player(sign_up).await?.into_inner();
    let ada = ada.player.ok_or("no player")?.id;
    let mut tournaments = TournamentServiceClient::new(server.routes());
    assert_eq!(
        tournaments
            .list_tournaments(ListTournamentsRequest::default())
            .await?
            .get_ref()
            .tournaments,
        []
    );

    let create = CreateGameRequest::default()
        .with_settings(Settings::default().with_custom(CustomRules::default().with_name("once")))
        .with_seats([SeatRequest::default().with_caller(true)]);
    let mut games = GameServiceClient::new(server.routes());
    let game =
        games.create_game(as_player(&ada, create)).await?.into_inner().game.ok_or("no game")?;
    let go = MakeMoveRequest::default()
        .with_game_id(&game.id)
        .with_move(Move::default().with_text("go"));
    let requests = tokio_stream::iter([
        PlayRequest::default()
            .with_tag(1)
            .with_watch(WatchGameRequest::default().with_game_id(game.id)),
        PlayRequest::default().with_tag(2).with_move(go),
    ]);
    let mut answers = games.play(as_player(&ada, requests)).await?.into_inner();
    let mut ends = Vec::new();
    while let Some(answer) = answers.message().await? {
        match answer.kind {
            Some(Kind::Moved(_) | Kind::Done(_)) => ends.push(answer.tag),
            Some(Kind::Refused(refused)) => return Err(refused.message.into()),
            _ => {}
        }
    }
    assert_eq!(ends, [2, 1]);
    Ok(())
}
