//! Which matchmaking pool a new game waits in.

use crate::{
    api as pb,
    matches::{Occupant, Refusal, Registry, Setup},
    store::Pool,
};

/// `None` if matchmaking may not pick the game. `asked` are the settings as the request gave them.
pub fn pool_for(
    registry: &Registry,
    setup: &Setup,
    asked: &pb::Settings,
) -> Result<Option<Pool>, Refusal> {
    if setup.scripted || !setup.seats.contains(&Occupant::Open) {
        return Ok(None);
    }
    if !setup.has_random_settings {
        return Ok(Some(Pool::new(&setup.settings, setup.seats.len())));
    }
    // Requests for a random board of one size belong together, so draw each with the same seed.
    let alike = Setup::new(registry, &setup.creator, asked, setup.seats.clone(), Some(0))?;
    Ok(Some(Pool::new(&alike.settings, setup.seats.len())))
}
