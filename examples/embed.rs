//! tidelog inside another Rust program. Run it with `cargo run --example embed`.

use std::error::Error;

use tidelog::{
    Config, Server,
    api::{
        BotLevel, CreateGameRequest, CreatePlayerRequest, Move, Settings,
        game_service_client::GameServiceClient, player_service_client::PlayerServiceClient,
    },
    referee::Referee,
};
use tokio::sync::oneshot;
use tonic::{Request, transport::server::TcpIncoming};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    the_rules_alone()?;
    tokio::runtime::Runtime::new()?.block_on(the_service_on_your_server())
}

fn battleship() -> Settings {
    Settings::default().with_battleship(Default::default())
}

/// A whole game in memory: no database, no network and no async runtime.
fn the_rules_alone() -> Outcome {
    let mut referee = Referee::new(&battleship(), 2, Some(7))?;

    let too_early = Move::default().with_text("B7");
    let refusal = referee.play(0, &too_early).expect_err("no fleet is placed yet");
    println!("{:?}: {refusal}", refusal.reason());

    while let Some(&seat) = referee.seats_to_move().first() {
        let chosen = referee.suggest(seat, BotLevel::Casual)?;
        referee.play(seat, &chosen)?;
    }
    println!("{}", referee.render(None)?);
    Ok(())
}

/// tidelog's services, beside yours on a tonic server that you set up.
async fn the_service_on_your_server() -> Outcome {
    let folder = tempfile::tempdir()?;
    let database = folder.path().join("games.db");
    let tidelog = Server::open(Config::new(database.to_string_lossy())).await?;

    let (_, your_service) = tonic_health::server::health_reporter();
    let incoming = TcpIncoming::bind("127.0.0.1:0".parse()?)?.with_nodelay(Some(true));
    let url = format!("http://{}", incoming.local_addr()?);
    let (stop, stopped) = oneshot::channel::<()>();
    let serving = tonic::transport::Server::builder()
        .add_routes(tidelog.routes())
        .add_service(your_service)
        .serve_with_incoming_shutdown(incoming, async {
            let _ = stopped.await;
            // Or tonic would wait for the open streams for ever.
            tidelog.end_streams();
        });

    let visiting = async {
        let visited = visit(url).await;
        drop(stop);
        visited
    };
    let (served, visited) = tokio::join!(serving, visiting);
    tidelog.close().await;
    served?;
    visited
}

/// A client of that server signs up and creates a game.
async fn visit(url: String) -> Outcome {
    let channel = tonic::transport::Endpoint::new(url)?.connect().await?;
    let sign_up = CreatePlayerRequest::default().with_name("Ada");
    let ada = PlayerServiceClient::new(channel.clone()).create_player(sign_up).await?.into_inner();

    let mut request = Request::new(CreateGameRequest::default().with_settings(battleship()));
    request.metadata_mut().insert("authorization", format!("Bearer {}", ada.token).parse()?);
    let created = GameServiceClient::new(channel).create_game(request).await?.into_inner();
    let game = created.game.ok_or("the reply has no game")?;
    println!("Game {} waits for an opponent for {}.", game.id, game.seats[0].name);
    Ok(())
}

#[test]
fn it_runs() -> Outcome {
    main()
}
