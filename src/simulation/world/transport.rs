//! What carries a Play stream.

use rand::{Rng, RngExt};

use crate::server::Encoding;

#[derive(Clone, Copy)]
pub enum Transport {
    Grpc,
    Socket(Encoding),
}

impl Transport {
    /// Half the time it is none, for a call of its own.
    pub fn choose(rng: &mut impl Rng) -> Option<Self> {
        let socket = Self::Socket(Encoding::ALL[rng.random_range(0..2)]);
        rng.random::<bool>().then(|| if rng.random() { Self::Grpc } else { socket })
    }

    pub fn name(self) -> &'static str {
        if matches!(self, Self::Grpc) { "Play" } else { "the WebSocket" }
    }
}
