//! On a shared machine, a screen with a bot or a review needs a permit for its thinking.

use std::time::{Duration, Instant};

use super::App;
use crate::online::{Permit, ThinkingBudget};
use crate::replay::Difficulty;
use crate::store::{Entry, FileName};
use crate::ui::nav::destination::Destination;
use crate::ui::screens::game::bot_for_take_over;

const LONGEST_WATCH: Duration = Duration::from_secs(10 * 60);
/// The longest review is done in this time.
const LONGEST_REVIEW: Duration = Duration::from_secs(60);

pub struct Lease {
    /// The screens below the one that it is for.
    depth: usize,
    _permit: Permit,
    term: Term,
}

#[derive(Clone, Copy)]
enum Term {
    /// A match comes to its own end.
    WhileOpen,
    /// The work is done by then, and the screen stays.
    Until(Instant),
    ClosesAt(Instant),
}

impl App {
    /// Takes a permit if `destination` needs one. Fails with what to tell the player.
    pub(super) fn lease_for(&mut self, destination: &Destination) -> Result<(), String> {
        self.end_leases();
        let Some(budget) = &self.host.thinking else { return Ok(()) };
        let now = self.context.now;
        let entry = |name: &FileName| -> Option<Entry> {
            let interrupted = self.context.interrupted.iter().map(Entry::of);
            let listed = self.context.listings.iter().map(|listing| listing.entry.clone());
            interrupted.chain(listed).find(|entry| entry.replay == *name)
        };
        let against = |bot: Option<Difficulty>| {
            bot.map(|bot| (ThinkingBudget::cost_of(bot), Term::WhileOpen))
        };
        let need = match destination {
            Destination::Play(game) => against(game.bot()),
            Destination::TakeOver(replay, _) => against(bot_for_take_over(replay)),
            Destination::Resume(name) => {
                against(entry(name).and_then(|entry| entry.details.difficulty()))
            }
            Destination::Watch(..) => {
                Some((ThinkingBudget::HEAVY, Term::ClosesAt(now + LONGEST_WATCH)))
            }
            Destination::Review(..) | Destination::SavedReview(_) => {
                Some((ThinkingBudget::HEAVY, Term::Until(now + LONGEST_REVIEW)))
            }
            _ => None,
        };
        if let Some((units, term)) = need {
            let permit = budget.take(units).ok_or(ThinkingBudget::USED_UP)?;
            self.leases.push(Lease { depth: self.screens.len(), _permit: permit, term });
        }
        Ok(())
    }

    /// Gives back the permits of screens that have closed, and closes those whose time is up.
    pub(super) fn end_leases(&mut self) {
        let (now, is_opening) = (self.context.now, self.persistence.wait().is_some());
        self.leases.retain(|lease| match lease.term {
            _ if self.screens.len() <= lease.depth => is_opening,
            Term::ClosesAt(end) if now >= end => {
                self.screens.truncate(lease.depth);
                self.notices
                    .add(["On this server the bot can be watched for ten minutes at a time."]);
                false
            }
            Term::Until(end) => now < end,
            _ => true,
        });
    }

    pub(super) fn next_lease_ends(&self) -> Option<Instant> {
        let end = |lease: &Lease| match lease.term {
            Term::WhileOpen => None,
            Term::Until(end) | Term::ClosesAt(end) => Some(end),
        };
        self.leases.iter().filter_map(end).min()
    }
}
