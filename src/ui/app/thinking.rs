//! Asking the host before a screen with a bot or a review opens, and keeping to its answer.

use std::time::Instant;

use super::App;
use crate::store::Entry;
use crate::ui::host::{Grant, Term, Thinking};
use crate::ui::nav::destination::Destination;
use crate::ui::screens::game::bot_for_take_over;

/// What the host has granted to one open screen.
pub struct Lease {
    /// The screens below the one that it is for.
    depth: usize,
    grant: Grant,
    since: Instant,
}

impl Lease {
    fn ends_at(&self) -> Option<Instant> {
        match self.grant.term {
            Term::WhileOpen => None,
            Term::Lapses(length) | Term::Closes(length, _) => Some(self.since + length),
        }
    }
}

impl App {
    /// Takes a lease if `destination` needs one. Fails with what to tell the player.
    pub(super) fn lease_for(&mut self, destination: &Destination) -> Result<(), &'static str> {
        self.end_leases();
        if let Some(policy) = &self.host.thinking
            && let Some(thinking) = self.thinking_of(destination)
        {
            let grant = policy.grant(thinking)?;
            self.leases.push(Lease { depth: self.screens.len(), grant, since: self.context.now });
        }
        Ok(())
    }

    /// Gives back the leases of screens that have closed, and closes those whose time is up.
    pub(super) fn end_leases(&mut self) {
        let is_opening = self.persistence.wait().is_some();
        self.leases.retain(|lease| {
            if self.screens.len() <= lease.depth {
                return is_opening;
            }
            let is_up = lease.ends_at().is_some_and(|end| self.context.now >= end);
            if is_up && let Term::Closes(_, why) = lease.grant.term {
                self.screens.truncate(lease.depth);
                self.notices.add([why]);
            }
            !is_up
        });
    }

    pub(super) fn next_lease_ends(&self) -> Option<Instant> {
        self.leases.iter().filter_map(Lease::ends_at).min()
    }

    fn thinking_of(&self, destination: &Destination) -> Option<Thinking> {
        match destination {
            Destination::Play(game) => game.bot().map(Thinking::Opponent),
            Destination::TakeOver(replay, _) => bot_for_take_over(replay).map(Thinking::Opponent),
            Destination::Resume(name) => {
                let interrupted = self.context.interrupted.iter().map(Entry::of);
                let listed = self.context.listings.iter().map(|listing| listing.entry.clone());
                let entry = interrupted.chain(listed).find(|entry| entry.replay == *name)?;
                entry.details.difficulty().map(Thinking::Opponent)
            }
            Destination::Watch(..) => Some(Thinking::WatchedBot),
            Destination::Review(..)
            | Destination::SavedReview(_)
            | Destination::Coach
            | Destination::Puzzles(_) => Some(Thinking::Review),
            _ => None,
        }
    }
}
