//! The only source of randomness that rules may use.

use std::convert::Infallible;

use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};

/// Gives a key that nobody can foresee. It is handed in from outside the pure layers.
pub type Entropy = fn() -> [u8; 32];

/// Where a [`Chance`] gets its numbers from.
#[derive(Clone, Copy)]
pub enum Seed {
    Fixed(u64),
    Random(Entropy),
}

/// A cryptographic random generator. It is set up on first use, since most moves draw nothing.
pub struct Chance {
    seed: Seed,
    purpose: &'static str,
    occasion: u64,
    generator: Option<Box<ChaCha8Rng>>,
}

impl Chance {
    /// With a fixed seed, the same `purpose` and `occasion` (a counter, such as the number of a
    /// move) give the same numbers on any machine, whatever else was drawn before.
    pub fn new(seed: Seed, purpose: &'static str, occasion: u64) -> Self {
        Self { seed, purpose, occasion, generator: None }
    }

    /// Numbers that depend on the seed alone.
    pub fn seeded(seed: u64) -> Self {
        Self::new(Seed::Fixed(seed), "", 0)
    }

    /// Whether any number has been drawn.
    pub fn is_used(&self) -> bool {
        self.generator.is_some()
    }

    fn generator(&mut self) -> &mut ChaCha8Rng {
        self.generator.get_or_insert_with(|| {
            Box::new(ChaCha8Rng::from_seed(match self.seed {
                Seed::Random(entropy) => entropy(),
                Seed::Fixed(seed) => Sha256::new()
                    .chain_update(seed.to_le_bytes())
                    .chain_update(self.occasion.to_le_bytes())
                    .chain_update(self.purpose)
                    .finalize()
                    .into(),
            }))
        })
    }
}

impl TryRng for Chance {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.generator().next_u32())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.generator().next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.generator().fill_bytes(bytes);
        Ok(())
    }
}
