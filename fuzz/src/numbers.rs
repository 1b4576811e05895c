//! A mutation that keeps a document well formed, so that more inputs get past the parser.

const EDGES: [i64; 32] = [
    0,
    0,
    1,
    1,
    2,
    3,
    4,
    5,
    7,
    8,
    15,
    16,
    17,
    20,
    36,
    39,
    40,
    60,
    100,
    127,
    255,
    998,
    999,
    1000,
    3600,
    10_000,
    1_000_000,
    4_294_967_295,
    i64::MAX,
    -1,
    -8,
    -128,
];

/// `input` with one of its numbers at or near a limit. `None` if it has no number.
pub fn push_one_to_an_edge(input: &[u8], random: u32) -> Option<Vec<u8>> {
    let begins_number =
        |&at: &usize| input[at].is_ascii_digit() && (at == 0 || b" :([,-".contains(&input[at - 1]));
    let starts: Vec<_> = (0..input.len()).filter(begins_number).collect();
    let start = starts[(random as usize / EDGES.len()).checked_rem(starts.len())?];
    let length = input[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let edge = EDGES[random as usize % EDGES.len()].to_string();
    Some([&input[..start], edge.as_bytes(), &input[start + length..]].concat())
}
