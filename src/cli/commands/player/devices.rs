//! Makes the terminal one of a player's devices, and signs others in and out.

use crate::{
    api as pb,
    cli::{
        calls::{
            client::{Client, Players},
            connection::{Connection, ConnectionFlags},
        },
        failure::Failure,
        output::console::print,
    },
    games::names::printable,
    server::Access,
};

pub async fn make_code(flags: &ConnectionFlags, player: Option<String>) -> Result<(), Failure> {
    let make = async |connection: &Connection<'_>| {
        let client = match player {
            Some(_) => connection.widest_view().await?,
            None => own_client(connection).await?,
        };
        let request = pb::CreateSignInCodeRequest { player_id: player.unwrap_or_default() };
        let made = client.players(Players::create_sign_in_code, request).await?;
        let (code, place) = (printable(&made.code), flags.for_friends().unwrap_or_default());
        let end = prost_types::Timestamp { nanos: 0, ..made.expire_time.unwrap_or_default() };
        print(format_args!(
            "{code}\nIt signs one device in, until {end}. In another terminal:\n  \
             tidelog player sign-in {code}{place}\n"
        ))
    };
    flags.connect_without_timers(Access::ReadWrite, make).await
}

pub async fn sign_in(flags: &ConnectionFlags, code: String) -> Result<(), Failure> {
    let sign_in = async |connection: &Connection<'_>| {
        let player = connection.sign_in(code).await?;
        print(format_args!("You are signed in as {}.\n", printable(&player.name)))
    };
    flags.connect_without_timers(Access::ReadWrite, sign_in).await
}

pub async fn sign_out_others(flags: &ConnectionFlags) -> Result<(), Failure> {
    let sign_out = async |connection: &Connection<'_>| {
        let request = pb::SignOutRequest { other_devices: true };
        own_client(connection).await?.players(Players::sign_out, request).await?;
        print("Your other devices are signed out.\n")
    };
    flags.connect_without_timers(Access::ReadWrite, sign_out).await
}

async fn own_client(connection: &Connection<'_>) -> Result<Client, Failure> {
    let caller = connection.caller(None).await?;
    caller.player_id.map(|_| caller.client).ok_or_else(|| {
        Failure::new("you are no player here; play a game, sign in, or check --name and --token")
    })
}
