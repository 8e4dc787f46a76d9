//! What must hold of the games at the end of a run.

pub mod liveness;
pub mod replies;
