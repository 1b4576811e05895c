//! The positions that the search walks: what a placement makes of one, and what that is worth.

use std::sync::LazyLock;

use super::evaluation::{Evaluator, Outlook};
use super::view::View;
use super::weights::Feature;
use super::{Field, Generator, Placement, Weights};
use crate::engine::{Chains, Dealt, League, LockOut, Mode, PieceKind, Rules, Versus};

/// The worth of topping out, far below that of any stack.
pub const LOST: i32 = -1_000_000;

/// Outside a match, attack is counted as it would be in one.
pub(super) static USUAL_ATTACK: LazyLock<Option<Versus>> =
    LazyLock::new(|| Mode::built_in("versus").ok()?.rules().versus.clone());

/// Something to do with the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub placement: Placement,
    pub uses_hold: bool,
}

impl Choice {
    pub fn is_like(self, other: Self) -> bool {
        self.uses_hold == other.uses_hold && self.placement.is_like(other.placement)
    }
}

/// A position that the search has reached, and what it is worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub field: Field,
    /// The piece that can be played in place of the queue's next. While the hold is empty that is
    /// the queue's first, so that every move takes exactly one piece from the queue.
    pub spare: Option<PieceKind>,
    chains: Chains,
    incoming: u8,
    /// Garbage that has risen. Its holes are unknown, so it only lowers the ceiling.
    risen: u8,
    /// The worth of the moves that led here.
    earned: i32,
    /// That, and the worth of the stack.
    pub worth: i32,
    /// Which choice it began with.
    pub choice: u16,
}

impl Node {
    /// Equal for nodes with the same future, and nearly always different otherwise.
    pub fn fingerprint(&self) -> u64 {
        let spare = self.spare.map_or(7, |kind| kind as u8);
        let rest = [
            spare,
            self.chains.clearing_run as u8,
            self.chains.difficult_run.min(if self.chains.is_league { 255 } else { 1 }) as u8,
            self.incoming,
            self.risen,
        ];
        let rest = rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
        self.field.words().chain([rest]).fold(0, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        })
    }
}

/// A mode's rules and a style's weights, made ready for searching.
#[derive(Clone, Debug)]
pub(super) struct Searcher {
    pub generator: Generator,
    evaluator: Evaluator,
    attack: Option<Versus>,
    league: Option<League>,
    has_hold: bool,
    well_height: u8,
    lock_out: LockOut,
    /// For Big pieces, which are searched as ordinary ones in a well of half the size.
    pub halved: Option<Box<Self>>,
}

impl Searcher {
    pub fn new(rules: &Rules, weights: Weights) -> Self {
        Self {
            halved: rules.halved().map(|halved| Box::new(Self::new(&halved, weights.clone()))),
            generator: Generator::new(rules),
            evaluator: Evaluator::new(rules, weights),
            attack: rules.versus.clone().or_else(|| USUAL_ATTACK.clone()),
            league: rules.league,
            has_hold: rules.hold,
            well_height: rules.height,
            lock_out: rules.lock_out,
        }
    }

    /// Every placement of the queue's first piece and, if `can_hold`, of the one that hold gives.
    pub fn choices(&self, view: &View, can_hold: bool) -> Vec<Choice> {
        let Some(&first) = view.queue.first() else { return Vec::new() };
        let mut placements = Vec::new();
        self.generator.list(&view.field, first, view.fall, &mut placements);
        if can_hold
            && let Some(other) = view.hold.map(Dealt::from).or(view.queue.get(1).copied())
            && other.kind != first.kind
        {
            self.generator.list(&view.field, other, view.fall, &mut placements);
        }
        let choice =
            |placement: Placement| Choice { placement, uses_hold: placement.kind != first.kind };
        placements.into_iter().map(choice).collect()
    }
}

/// The positions that can follow one view.
#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    searcher: &'a Searcher,
    pub view: &'a View,
}

impl<'a> Tree<'a> {
    pub fn new(searcher: &'a Searcher, view: &'a View) -> Self {
        Self { searcher, view }
    }

    /// The pieces that are left to take after the first choice.
    pub fn later_pieces(self) -> &'a [Dealt] {
        let taken = if self.searcher.has_hold && self.view.hold.is_none() { 2 } else { 1 };
        self.view.queue.get(taken..).unwrap_or_default()
    }

    /// About how many children a node has.
    pub fn branching(self) -> usize {
        let placements = usize::from(self.view.field.width()) * 5 / 2;
        placements * (1 + usize::from(self.searcher.has_hold))
    }

    /// The position after a first choice whose keys take `frames`, unless that tops out.
    pub fn first(self, number: usize, choice: Choice, frames: usize) -> Option<Node> {
        let view = self.view;
        if view.field.overlaps(choice.placement.cells) {
            return None;
        }
        let kind = |index: usize| view.queue.get(index).map(|dealt| dealt.kind);
        let spare = if choice.uses_hold { kind(0) } else { view.hold.or(kind(1)) };
        let mut node = Node {
            field: view.field,
            spare: if self.searcher.has_hold { spare } else { None },
            chains: view.chains,
            incoming: view.incoming,
            risen: 0,
            earned: self.searcher.evaluator.worth(Feature::Frames, frames as i32),
            worth: 0,
            choice: number as u16,
        };
        self.play(&mut node, choice.placement, has_t(self.later_pieces())).then_some(node)
    }

    /// Visits what `parent` can become when `dealt` comes, with `later` still to follow.
    #[inline]
    pub fn children(
        self,
        parent: &Node,
        dealt: Dealt,
        later: &[Dealt],
        scratch: &mut Vec<Placement>,
        mut visit: impl FnMut(&Node),
    ) {
        let generator = &self.searcher.generator;
        scratch.clear();
        generator.list(&parent.field, dealt, self.view.fall, scratch);
        // A piece that cannot spawn ends the game before it can be held.
        if let Some(spare) = parent.spare
            && spare != dealt.kind
            && !scratch.is_empty()
        {
            generator.list(&parent.field, spare.into(), self.view.fall, scratch);
        }
        let sees_t = has_t(later);
        for &placement in scratch.iter() {
            let mut node = *parent;
            if placement.kind != dealt.kind {
                node.spare = Some(dealt.kind);
            }
            if self.play(&mut node, placement, sees_t) {
                visit(&node);
            }
        }
    }

    /// Locks `placement` in `node`. Returns whether the game goes on.
    #[inline]
    fn play(self, node: &mut Node, placement: Placement, sees_t: bool) -> bool {
        let Searcher { evaluator, attack, league, well_height, lock_out, .. } = self.searcher;
        let judged = placement.cells[if *lock_out == LockOut::AnyAbove { 0 } else { 3 }];
        if *lock_out != LockOut::Never
            && (judged.y as u8).saturating_add(node.risen) >= *well_height
        {
            return false;
        }
        let lines = node.field.place_fitting(placement.cells);
        let is_well_empty = node.field.height() == 0 && node.risen == 0;
        let clear = node.chains.after_lock(lines, placement.spin, is_well_empty);
        let mut sent = 0;
        if lines == 0 {
            node.risen += std::mem::take(&mut node.incoming);
        } else if let Some(versus) = attack {
            let packets = versus.packets(league.as_ref(), clear, self.view.time);
            sent = packets.into_iter().fold(0, u8::saturating_add);
            node.incoming = node.incoming.saturating_sub(sent);
        }
        let outlook = Outlook {
            fall: self.view.fall,
            garbage: node.risen + node.incoming,
            sees_t: sees_t || node.spare == Some(PieceKind::T),
            held: node.spare,
            chains: node.chains,
        };
        node.earned += evaluator.reward(placement.kind, clear, sent);
        node.worth = node.earned + evaluator.stack(&node.field, outlook);
        true
    }
}

fn has_t(pieces: &[Dealt]) -> bool {
    pieces.iter().any(|dealt| dealt.kind == PieceKind::T)
}
