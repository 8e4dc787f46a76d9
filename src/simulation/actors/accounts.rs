//! Guests, who sign up, play, change their names and tokens, and erase themselves.

use std::sync::Arc;

use rand::RngExt;

use crate::{
    api::{self as pb, ErrorReason},
    matches::PlayerId,
    runtime::{Caller, Runtime, hash_token},
    simulation::{
        wait::until,
        world::{Dice, World, journal::Guest},
    },
};

const STEPS: usize = 4;

pub async fn come_and_go(world: &World, runtime: &Arc<Runtime>) {
    let mut dice = world.dice();
    for _ in 0..STEPS {
        let guest = world.guests.borrow().last().filter(|guest| !guest.may_be_erased).cloned();
        match guest {
            Some(guest) => change(world, runtime, &mut dice, guest).await,
            None => sign_up(world, runtime, &mut dice).await,
        };
    }
}

async fn sign_up(world: &World, runtime: &Runtime, dice: &mut Dice) -> Option<()> {
    let request = pb::CreatePlayerRequest { name: "Guest".into(), ..Default::default() };
    let reply = world
        .call(dice, runtime.players.create_player(&Caller::ANONYMOUS, request))
        .await?
        .unwrap();
    world.guests.borrow_mut().push(Guest {
        id: PlayerId::logged(&reply.player?.id),
        names: vec!["Guest".into()],
        token: reply.token,
        older_tokens: Vec::new(),
        may_be_erased: false,
        is_erased: false,
    });
    Some(())
}

async fn change(
    world: &World,
    runtime: &Arc<Runtime>,
    dice: &mut Dice,
    guest: Guest,
) -> Option<()> {
    let noted = || std::cell::RefMut::map(world.guests.borrow_mut(), |all| all.last_mut().unwrap());
    let caller = world.call(dice, runtime.sessions.authenticate(hash_token(&guest.token))).await?;
    let caller = caller.expect("a guest was locked out");
    match dice.random_range(0..5) {
        0 => {
            noted().may_be_erased = true;
            let erase = runtime.erasure.delete_player(&caller, Default::default());
            world.call(dice, erase).await?.unwrap();
            noted().is_erased = true;
        }
        1 | 2 => {
            let token =
                world.call(dice, runtime.players.rotate_token(&caller)).await?.unwrap().token;
            noted().token = token;
            noted().older_tokens.push(guest.token);
        }
        _ => {
            let name = format!("Guest {}", dice.random::<u32>());
            noted().names.push(name.clone());
            let request =
                pb::UpdatePlayerRequest { name: Some(name.clone()), ..Default::default() };
            world.call(dice, runtime.players.update_player(&caller, request)).await?.unwrap();
            noted().names = vec![name];
        }
    }
    world.count("acknowledged changes of an account");
    Some(())
}

async fn works(runtime: &Arc<Runtime>, token: &str) -> bool {
    until("an answer about a token", async || {
        match runtime.sessions.authenticate(hash_token(token)).await {
            Err(refusal) if refusal.is(ErrorReason::TryAgain) => None,
            answer => Some(answer.is_ok()),
        }
    })
    .await
}

pub async fn check(world: &World, runtime: &Arc<Runtime>) {
    for guest in world.guests.take() {
        let is_let_in = works(runtime, &guest.token).await;
        let request =
            pb::GetPlayerRequest { player_id: guest.id.to_string(), ..Default::default() };
        match runtime.players.get_player(&Caller::OPERATOR, request).await {
            Ok(reply) => {
                assert!(!guest.is_erased, "an erased guest is still there");
                assert!(guest.names.contains(&reply.player.unwrap().name), "a name was lost");
                assert!(is_let_in, "a guest was locked out");
            }
            Err(refusal) => {
                assert!(guest.may_be_erased && !is_let_in, "a guest is lost: {refusal}")
            }
        }
        for token in &guest.older_tokens {
            assert!(!works(runtime, token).await, "a replaced token still works");
        }
    }
}
