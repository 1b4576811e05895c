use arrayvec::ArrayVec;

use crate::engine::PieceKind::{self, I, J, L, O, S, T, Z};
use crate::engine::rules::randomizer::HISTORY;
use crate::engine::{Dealt, MAX_PREVIEWS, Queue, Random, Randomizer, Rotation, Rules};

/// The console's order of the pieces, each with the id that its second roll adds.
const CONSOLE_PIECES: [(PieceKind, usize); 7] =
    [(T, 2), (J, 7), (Z, 8), (O, 10), (S, 11), (L, 14), (I, 18)];

const MAX_REDRAWS: usize = 100;

/// The pieces that the `Pool` randomizer draws from.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Pool {
    slots: [PieceKind; 35],
    /// Every kind, the one longest not dealt first.
    by_drought: [PieceKind; 7],
}

impl Pool {
    fn new() -> Self {
        let by_drought = [I, Z, S, J, L, O, T];
        Self { slots: std::array::from_fn(|slot| by_drought[slot / 5]), by_drought }
    }

    fn draw(&mut self, random: &mut Random, rolls: u8, history: &[PieceKind]) -> PieceKind {
        let mut slot = random.below(self.slots.len());
        for _ in 1..rolls {
            if history.contains(&self.slots[slot]) {
                self.slots[slot] = self.by_drought[0];
                slot = random.below(self.slots.len());
            }
        }
        let kind = self.slots[slot];
        let place = self.by_drought.iter().take_while(|&&other| other != kind).count();
        self.by_drought[place..].rotate_left(1);
        self.slots[slot] = self.by_drought[0];
        kind
    }
}

/// The source of a game's pieces: a position's queue, and after it the randomizer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dealer {
    queue: Queue,
    queue_dealt: usize,
    /// Drawn ahead for the previews, however few are shown, so that they never change the pieces.
    drawn: ArrayVec<Dealt, { MAX_PREVIEWS as usize }>,
    random: Random,
    bag: ArrayVec<PieceKind, 7>,
    pool: Pool,
    /// The latest pieces, oldest first.
    history: ArrayVec<PieceKind, HISTORY>,
}

impl Dealer {
    pub fn new(seed: u64, rules: &Rules) -> Self {
        let mut dealer = Self {
            queue: Queue::default(),
            queue_dealt: 0,
            drawn: ArrayVec::new(),
            random: Random::new(seed),
            bag: ArrayVec::new(),
            pool: Pool::new(),
            history: ArrayVec::new(),
        };
        while !dealer.drawn.is_full() {
            dealer.draw(rules);
        }
        dealer
    }

    pub fn set_queue(&mut self, queue: Queue) {
        self.queue = queue;
        self.queue_dealt = 0;
    }

    /// What is left of the position's queue.
    pub fn queued(&self) -> &[PieceKind] {
        &self.queue[self.queue_dealt..]
    }

    pub fn upcoming(&self) -> impl Iterator<Item = Dealt> {
        self.queued().iter().map(|&kind| kind.into()).chain(self.drawn.iter().copied())
    }

    pub fn deal(&mut self, rules: &Rules) -> Dealt {
        if let Some(&kind) = self.queued().first() {
            self.queue_dealt += 1;
            return kind.into();
        }
        let dealt = self.drawn.remove(0);
        self.draw(rules);
        dealt
    }

    fn draw(&mut self, rules: &Rules) {
        let mut kind = self.draw_kind(rules);
        // A randomizer may have nothing else to give.
        for _ in 0..MAX_REDRAWS {
            if kind != I || rules.i_redraws == 0 || self.random.below(16) >= rules.i_redraws.into()
            {
                break;
            }
            kind = self.draw_kind(rules);
        }
        if self.history.is_full() {
            self.history.remove(0);
        }
        self.history.push(kind);
        let states = rules.system().states(kind);
        let rotation = if rules.random_state { self.random.pick(states) } else { Rotation::Spawn };
        self.drawn.push(Dealt::new(kind, rotation));
    }

    fn draw_kind(&mut self, rules: &Rules) -> PieceKind {
        match &rules.randomizer {
            Randomizer::Bag => {
                if self.bag.is_empty() {
                    self.bag = PieceKind::ALL.into();
                }
                self.bag.remove(self.random.below(self.bag.len()))
            }
            Randomizer::Uniform => self.random.pick(&PieceKind::ALL),
            Randomizer::UniformByState => {
                let once_a_state = |kind| rules.system().states(kind).iter().map(move |_| kind);
                let kinds: ArrayVec<_, 28> =
                    PieceKind::ALL.into_iter().flat_map(once_a_state).collect();
                self.random.pick(&kinds)
            }
            Randomizer::History { first, history, .. }
            | Randomizer::Pool { first, history, .. }
                if self.history.is_empty() =>
            {
                self.history.extend(history.iter().copied());
                self.random.pick(first)
            }
            Randomizer::History { rolls, .. } => {
                let mut kind = self.random.pick(&PieceKind::ALL);
                for _ in 1..*rolls {
                    if self.history.contains(&kind) {
                        kind = self.random.pick(&PieceKind::ALL);
                    }
                }
                kind
            }
            Randomizer::Pool { rolls, .. } => {
                self.pool.draw(&mut self.random, *rolls, &self.history)
            }
            Randomizer::Only(kinds) => self.random.pick(kinds),
            Randomizer::Console => self.draw_as_on_the_console(),
        }
    }

    /// The NES rolls one of eight. On the eighth, or on a repeat, it rolls again and takes what comes.
    fn draw_as_on_the_console(&mut self) -> PieceKind {
        let previous = CONSOLE_PIECES.iter().find(|(kind, _)| Some(kind) == self.history.last());
        let first_roll = CONSOLE_PIECES.get(self.random.below(8));
        if let Some(&(kind, _)) = first_roll
            && first_roll != previous
        {
            return kind;
        }
        let previous_id = previous.map_or(0, |&(_, id)| id);
        let (kind, _) = CONSOLE_PIECES[(self.random.below(8) + previous_id) % 7];
        kind
    }
}
