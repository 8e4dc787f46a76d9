//! Visitors, who sign up, play, change their names and tokens, and erase themselves.

use std::sync::Arc;

use rand::RngExt;

use crate::{
    api::{self as pb, ErrorReason},
    matches::PlayerId,
    runtime::{Caller, Runtime, hash_token},
    simulation::{
        wait::until,
        world::{SeededRng, World, journal::Visitor},
    },
};

const STEPS: usize = 4;

pub async fn sign_up_and_erase(world: &World, runtime: &Arc<Runtime>) {
    let mut rng = world.rng();
    for _ in 0..STEPS {
        let visitor =
            world.visitors.borrow().last().filter(|visitor| !visitor.may_be_erased).cloned();
        match visitor {
            Some(visitor) => change(world, runtime, &mut rng, visitor).await,
            None => sign_up(world, runtime, &mut rng).await,
        };
    }
}

async fn sign_up(world: &World, runtime: &Runtime, rng: &mut SeededRng) -> Option<()> {
    let request = pb::CreatePlayerRequest { name: "Visitor".into(), ..Default::default() };
    let reply =
        world.call(rng, runtime.players.create_player(&Caller::ANONYMOUS, request)).await?.unwrap();
    world.visitors.borrow_mut().push(Visitor {
        id: PlayerId::logged(&reply.player?.id),
        names: vec!["Visitor".into()],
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
    rng: &mut SeededRng,
    visitor: Visitor,
) -> Option<()> {
    let noted =
        || std::cell::RefMut::map(world.visitors.borrow_mut(), |all| all.last_mut().unwrap());
    let caller = world.call(rng, runtime.sessions.authenticate(hash_token(&visitor.token))).await?;
    let caller = caller.expect("a visitor was locked out");
    match rng.random_range(0..5) {
        0 => {
            noted().may_be_erased = true;
            let erase = runtime.erasure.delete_player(&caller, Default::default());
            world.call(rng, erase).await?.unwrap();
            noted().is_erased = true;
        }
        1 | 2 => {
            let token =
                world.call(rng, runtime.players.rotate_token(&caller)).await?.unwrap().token;
            noted().token = token;
            noted().older_tokens.push(visitor.token);
        }
        _ => {
            let name = format!("Visitor {}", rng.random::<u32>());
            noted().names.push(name.clone());
            let request =
                pb::UpdatePlayerRequest { name: Some(name.clone()), ..Default::default() };
            world.call(rng, runtime.players.update_player(&caller, request)).await?.unwrap();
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
    for visitor in world.visitors.take() {
        let is_let_in = works(runtime, &visitor.token).await;
        let request =
            pb::GetPlayerRequest { player_id: visitor.id.to_string(), ..Default::default() };
        match runtime.players.get_player(&Caller::OPERATOR, request).await {
            Ok(reply) => {
                assert!(!visitor.is_erased, "an erased visitor is still there");
                assert!(visitor.names.contains(&reply.player.unwrap().name), "a name was lost");
                assert!(is_let_in, "a visitor was locked out");
            }
            Err(refusal) => {
                assert!(visitor.may_be_erased && !is_let_in, "a visitor is lost: {refusal}")
            }
        }
        for token in &visitor.older_tokens {
            assert!(!works(runtime, token).await, "a replaced token still works");
        }
    }
}
