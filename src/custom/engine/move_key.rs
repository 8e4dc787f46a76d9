//! How a search tells moves apart without keeping them.

use std::{hash::Hasher, io};

/// A hash of a move. It is the same on every machine, so that seeds repeat.
pub type MoveKey = u64;

#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        let mixed = (self.0 ^ number ^ (number >> 32)).wrapping_add(1);
        self.0 = mixed.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29);
    }

    fn finish(&self) -> MoveKey {
        self.0
    }
}

impl io::Write for KeyHasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Hasher::write(self, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
