//! TETR.IO's 7-bag.

use crate::engine::PieceKind::{self, I, J, L, O, S, T, Z};

const MODULUS: u64 = 2_147_483_647;

/// The first `bags` bags of a seed. With `no_szo` the game never opens with an S, a Z or an O.
pub fn deal(seed: u64, no_szo: bool, bags: usize) -> Vec<PieceKind> {
    let mut state = if seed.is_multiple_of(MODULUS) { MODULUS - 1 } else { seed % MODULUS };
    let shuffled = |number| {
        let mut bag = [Z, L, O, S, I, J, T];
        for place in (1..bag.len()).rev() {
            state = state * 16807 % MODULUS;
            let draw = (state - 1) as f64 / (MODULUS - 1) as f64;
            bag.swap(place, (draw * (place + 1) as f64) as usize);
        }
        while no_szo && number == 0 && matches!(bag[0], S | Z | O) {
            bag.rotate_left(1);
        }
        bag
    };
    (0..bags).flat_map(shuffled).collect()
}
