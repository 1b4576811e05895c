//! TETR.IO's random numbers, and its 7-bag.

use crate::engine::PieceKind::{self, I, J, L, O, S, T, Z};

const MODULUS: u64 = 2_147_483_647;

/// The Park-Miller generator, of which pieces and garbage have one each.
pub struct Generator(u64);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(if seed.is_multiple_of(MODULUS) { MODULUS - 1 } else { seed % MODULUS })
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0 * 16807 % MODULUS;
        ((self.0 - 1) as f64 / (MODULUS - 1) as f64 * limit as f64) as usize
    }
}

/// The first `bags` bags of a seed. With `no_szo` the game never opens with an S, a Z or an O.
pub fn deal(seed: u64, no_szo: bool, bags: usize) -> Vec<PieceKind> {
    let mut generator = Generator::new(seed);
    let shuffled = |number| {
        let mut bag = [Z, L, O, S, I, J, T];
        for place in (1..bag.len()).rev() {
            bag.swap(place, generator.below(place + 1));
        }
        while no_szo && number == 0 && matches!(bag[0], S | Z | O) {
            bag.rotate_left(1);
        }
        bag
    };
    (0..bags).flat_map(shuffled).collect()
}
