/// The 32-bit FNV-1a hash. Replays and score tables store its values, so it can never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fnv(pub u32);

impl Fnv {
    pub const EMPTY: Self = Self(0x811c_9dc5);

    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }
}
