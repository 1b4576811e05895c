//! A beam search over the pieces in sight, and an average over the ones that may follow them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicBool, Ordering};

use arrayvec::ArrayVec;

use super::odds::Odds;
use super::tree::{LOST, Node, Tree};
use super::{Choice, Placement};
use crate::engine::{Dealt, PieceKind};

/// A wider beam finds little more, and this one fits in a few megabytes.
const MAX_BEAM_WIDTH: usize = 20_000;
/// The moves of an unseen piece that are followed into the piece after it.
const FOLLOWED: usize = 2;
/// Looking a piece further is worth it only if this many lines can be compared that far.
const MIN_LINES: usize = 6;

/// How far a first choice stayed in the beam, and the best that it led to there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    depth: usize,
    worth: i32,
}

/// How a number of nodes is spent. It depends on the view alone, so that searches compare.
#[derive(Clone, Copy, Debug)]
struct Effort {
    width: usize,
    /// How many unseen pieces are averaged over, and at the end of how many lines.
    unseen: usize,
    lines: usize,
}

impl Effort {
    fn new(tree: Tree, starts: usize, nodes: usize) -> Self {
        let branching = tree.branching();
        let plies = tree.later_pieces().len();
        let width = (nodes * 3 / 4 / (branching * plies.max(1))).clamp(1, MAX_BEAM_WIDTH);
        let mut spent = 0;
        let mut parents = starts;
        for _ in 0..plies {
            spent += parents.min(width) * branching;
            parents = parents.min(width) * branching;
        }
        let left = nodes.saturating_sub(spent);
        let lines = |unseen| left / (expansions(tree.view.odds, unseen, true).max(1) * branching);
        let deepest = if plies < 2 { 2 } else { 1 };
        let wanted = MIN_LINES.min(starts.max(1));
        match (1..=deepest).rev().find(|&unseen| lines(unseen) >= wanted) {
            Some(unseen) => Self { width, unseen, lines: lines(unseen) },
            None => Self { width, unseen: 0, lines: 0 },
        }
    }
}

/// The kinds that an average takes in, each with how many unseen pieces are searched after it. A
/// rare kind counts only as the first unseen piece, and nothing is searched after it.
fn branches(odds: Odds, unseen: usize, is_first: bool) -> impl Iterator<Item = (PieceKind, usize)> {
    PieceKind::ALL
        .into_iter()
        .filter(move |&kind| unseen > 0 && odds.chance(kind) > 0)
        .filter(move |&kind| is_first || !odds.is_rare(kind))
        .map(move |kind| (kind, if odds.is_rare(kind) { 0 } else { unseen - 1 }))
}

/// How many nodes have their children listed in an average over `unseen` pieces.
fn expansions(odds: Odds, unseen: usize, is_first: bool) -> usize {
    branches(odds, unseen, is_first)
        .map(|(kind, later)| 1 + FOLLOWED * expansions(odds.after(kind), later, false))
        .sum()
}

/// One search of a tree, which another thread may stop.
pub(super) struct Search<'a> {
    tree: Tree<'a>,
    stop: &'a AtomicBool,
    scratch: Vec<Placement>,
}

impl<'a> Search<'a> {
    pub fn new(tree: Tree<'a>) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self::until(tree, &NEVER)
    }

    /// A search that gives up, with nothing of use, once `stop` is set.
    pub fn until(tree: Tree<'a>, stop: &'a AtomicBool) -> Self {
        Self { tree, stop, scratch: Vec::new() }
    }

    /// `options` best first, after about `nodes` nodes. `describe` gives an option's choice, and the
    /// frames that its keys take. Those that top out at once come last.
    pub fn ranked<T>(
        &mut self,
        options: Vec<T>,
        describe: impl Fn(&T) -> (Choice, usize),
        nodes: usize,
    ) -> Vec<T> {
        let described = options.iter().map(describe).enumerate();
        let starts: Vec<_> = described
            .filter_map(|(number, (choice, frames))| self.tree.first(number, choice, frames))
            .collect();
        let effort = Effort::new(self.tree, starts.len(), nodes);
        let mut standings: Vec<_> = options.into_iter().map(|option| (None, option)).collect();
        self.walk(starts, effort, |node, standing| {
            let (best, _) = &mut standings[usize::from(node.choice)];
            *best = Some(standing).max(*best);
        });
        standings.sort_by_key(|&(standing, _)| Reverse(standing));
        standings.into_iter().map(|(_, option)| option).collect()
    }

    /// The worth of `start` after about `nodes` nodes. Equal budgets give worths that compare.
    pub fn worth(&mut self, start: Node, nodes: usize) -> i32 {
        let effort = Effort::new(self.tree, 1, nodes);
        let mut best = Standing { depth: 0, worth: LOST };
        self.walk(vec![start], effort, |_, standing| best = best.max(standing));
        let full_depth = self.tree.later_pieces().len() + effort.unseen;
        if best.depth == full_depth { best.worth.max(LOST) } else { LOST }
    }

    fn walk(&mut self, mut beam: Vec<Node>, effort: Effort, mut note: impl FnMut(&Node, Standing)) {
        let pieces = self.tree.later_pieces();
        for depth in 0..=pieces.len() {
            beam.sort_by_key(|node| Reverse(node.worth));
            for node in &beam {
                note(node, Standing { depth, worth: node.worth });
            }
            if let [dealt, later @ ..] = &pieces[depth..] {
                beam.truncate(effort.width);
                let kept = if later.is_empty() { effort.lines.max(1) } else { effort.width };
                beam = self.next_beam(&beam, *dealt, later, kept.min(MAX_BEAM_WIDTH));
            }
        }
        for node in beam.iter().take(effort.lines) {
            let worth = self.expected(node, effort.unseen, self.tree.view.odds, true);
            note(node, Standing { depth: pieces.len() + effort.unseen, worth });
        }
    }

    /// The best `width` distinct children of `parents`.
    fn next_beam(
        &mut self,
        parents: &[Node],
        dealt: Dealt,
        later: &[Dealt],
        width: usize,
    ) -> Vec<Node> {
        let mut beam = Beam::new(width);
        for parent in parents.iter().take_while(|_| !self.stop.load(Ordering::Relaxed)) {
            self.tree.children(parent, dealt, later, &mut self.scratch, |node| beam.offer(node));
        }
        beam.trim();
        beam.nodes
    }

    /// The mean worth of the best answers to the next `unseen` pieces.
    fn expected(&mut self, node: &Node, unseen: usize, odds: Odds, is_first: bool) -> i32 {
        if unseen == 0 || self.stop.load(Ordering::Relaxed) {
            return node.worth;
        }
        let mut total = 0;
        let mut chances = 0;
        for (kind, later) in branches(odds, unseen, is_first) {
            let mut best = ArrayVec::<Node, FOLLOWED>::new();
            self.tree.children(node, kind.into(), &[], &mut self.scratch, |child| {
                let place = best.iter().take_while(|kept| kept.worth >= child.worth).count();
                if place < FOLLOWED {
                    best.truncate(FOLLOWED - 1);
                    best.insert(place, *child);
                }
            });
            let chance = odds.chance(kind);
            let odds = odds.after(kind);
            let worth = best.iter().map(|child| self.expected(child, later, odds, false)).max();
            total += i64::from(worth.unwrap_or(LOST)) * i64::from(chance);
            chances += i64::from(chance);
        }
        total.checked_div(chances).map_or(node.worth, |mean| mean as i32)
    }
}

/// The best nodes offered so far. Of those with the same future, only the best is kept.
struct Beam {
    nodes: Vec<Node>,
    width: usize,
    /// What a node must beat to be among them.
    bar: i32,
    /// The index in `nodes` of each fingerprint.
    places: HashMap<u64, usize, foldhash::fast::FixedState>,
}

impl Beam {
    fn new(width: usize) -> Self {
        let room = 2 * width;
        Self {
            nodes: Vec::with_capacity(room),
            width,
            bar: i32::MIN,
            places: HashMap::with_capacity_and_hasher(room, Default::default()),
        }
    }

    #[inline]
    fn offer(&mut self, node: &Node) {
        if node.worth <= self.bar {
            return;
        }
        match self.places.entry(node.fingerprint()) {
            Entry::Occupied(place) if self.nodes[*place.get()].worth >= node.worth => {}
            Entry::Occupied(place) => self.nodes[*place.get()] = *node,
            Entry::Vacant(place) => {
                place.insert(self.nodes.len());
                self.nodes.push(*node);
            }
        }
        if self.nodes.len() == 2 * self.width {
            self.trim();
            self.places.clear();
            self.places.extend(self.nodes.iter().map(Node::fingerprint).zip(0..));
        }
    }

    fn trim(&mut self) {
        if self.nodes.len() > self.width {
            let (_, first_out, _) =
                self.nodes.select_nth_unstable_by_key(self.width, |node| Reverse(node.worth));
            self.bar = first_out.worth;
            self.nodes.truncate(self.width);
        }
    }
}
