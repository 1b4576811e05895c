//! Building an opener: bags that allow it, the piece to play next, and whether a piece was right.

use std::collections::HashSet;

use super::Supply;
use super::supply::bags;
use crate::analysis::openers::{Built, Opener, Place};
use crate::bot::{Fall, Generator, Placement};
use crate::engine::{Game, PieceKind, Position, Random, Rules};

/// The shuffles that are tried before a queue is made to measure.
const MAX_SHUFFLES: usize = 1000;
/// A search gives up after this many dead ends, which only a large picture has.
const MAX_DEAD_ENDS: usize = 5000;

/// Why a placement ends a try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    WrongPlace,
    /// The T is in its slot, but it did not spin or its rows were not ready.
    NoSpin,
    /// It is in its place, but the pieces to come can no longer reach theirs.
    WrongOrder,
}

/// One opener, built again and again.
#[derive(Clone, Debug)]
pub struct Builder {
    opener: Opener,
    generator: Generator,
    fall: Fall,
    /// An order of pieces that builds it.
    order: Vec<PieceKind>,
    built: Built,
}

impl Builder {
    /// If no order is found that builds it all, the builder's own opener is as much as can be
    /// built. `None` if that is nothing.
    pub fn new(opener: Opener, rules: &Rules, fall: Fall) -> Option<Self> {
        let generator = Generator::new(rules);
        let built = Built::default();
        let builder = Self { opener, generator, fall, order: Vec::new(), built };
        let mut dead_ends = HashSet::new();
        let Some(order) = builder.finish(built, None, &mut dead_ends) else {
            let furthest = dead_ends.into_iter().map(|(built, _)| built).max()?;
            let part = builder.opener.as_far_as(furthest);
            return (part.pieces() > 0).then(|| Self::new(part, rules, fall))?;
        };
        Some(Self { order: order.iter().rev().map(|step| step.kind).collect(), ..builder })
    }

    pub fn opener(&self) -> &Opener {
        &self.opener
    }

    /// The stage in progress, from 0.
    pub fn stage(&self) -> usize {
        self.built.stage
    }

    pub fn is_finished(&self) -> bool {
        self.opener.is_finished(self.built)
    }

    pub fn places(&self) -> Vec<Place> {
        self.opener.places(self.built)
    }

    /// Starts over, with random bags that build the opener if hold is used well.
    pub fn deal(&mut self, random: &mut Random) -> Position {
        self.built = Built::default();
        let length = (self.order.len() + 1).next_multiple_of(PieceKind::ALL.len());
        let shuffled = (0..MAX_SHUFFLES)
            .map(|_| bags(random, length))
            .find(|queue| self.next_with(Supply::with_hold(None, queue)).is_some());
        let queue = shuffled.unwrap_or_else(|| self.made_to_measure(random));
        let board = Some(self.opener.board().clone());
        Position { board, queue: queue.into_iter().collect(), ..Position::default() }
    }

    /// The order that is known to work, with some neighbours swapped, which hold can undo.
    fn made_to_measure(&self, random: &mut Random) -> Vec<PieceKind> {
        let mut queue = self.order.clone();
        for pair in queue.chunks_mut(2) {
            if random.below(2) == 0 {
                pair.reverse();
            }
        }
        queue
    }

    /// Goes back to the start, for the same bags again.
    pub fn restart(&mut self) {
        self.built = Built::default();
    }

    pub fn place(&mut self, placement: Placement) -> Result<(), Miss> {
        let is_in_place = self.places().iter().any(|place| place.is_filled_by(placement));
        let miss = if is_in_place { Miss::NoSpin } else { Miss::WrongPlace };
        self.built = self.opener.after(self.built, placement).ok_or(miss)?;
        Ok(())
    }

    /// A placement from which `game` can finish the opener. One that needs no hold is preferred.
    pub fn next(&self, game: &Game) -> Option<Placement> {
        let position = game.position();
        let supply = Supply::of(game, &position);
        let without_holding =
            self.next_with(supply.starting_with(game.piece().map(|piece| piece.kind())));
        without_holding.or_else(|| self.next_with(supply))
    }

    pub fn next_with(&self, supply: Supply) -> Option<Placement> {
        self.finish(self.built, Some(supply), &mut HashSet::new())?.pop()
    }

    /// The placements that finish it, last first. Without a supply, any piece may come.
    fn finish(
        &self,
        built: Built,
        supply: Option<Supply>,
        dead_ends: &mut HashSet<(Built, Option<PieceKind>)>,
    ) -> Option<Vec<Placement>> {
        let Some(field) = self.opener.field(built) else { return Some(Vec::new()) };
        let key = (built, supply.and_then(Supply::spare));
        if dead_ends.len() >= MAX_DEAD_ENDS || dead_ends.contains(&key) {
            return None;
        }
        let choices: Vec<_> = match supply {
            Some(supply) => supply.choices().map(|(kind, rest)| (kind, Some(rest))).collect(),
            None => PieceKind::ALL.map(|kind| (kind, None)).into(),
        };
        let places = self.opener.places(built);
        let mut steps = Vec::new();
        let mut placements = Vec::new();
        for (kind, rest) in choices {
            self.generator.list(&field, kind.into(), self.fall, &mut placements);
            let is_wanted = |it: &Placement| places.iter().any(|place| place.is_filled_by(*it));
            steps.extend(placements.drain(..).filter(is_wanted).map(|it| (it, rest)));
        }
        // A piece that roofs over another's place is usually a dead end, and a large picture has too
        // many of those to try.
        steps.sort_by_key(|&(placement, _)| {
            let own = Place { kind: placement.kind, cells: placement.cells };
            places.iter().any(|&other| !other.is_filled_by(placement) && own.is_over(other))
        });
        for (placement, rest) in steps {
            if let Some(after) = self.opener.after(built, placement)
                && let Some(mut later) = self.finish(after, rest, dead_ends)
            {
                later.push(placement);
                return Some(later);
            }
        }
        dead_ends.insert(key);
        None
    }
}
