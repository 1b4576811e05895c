//! Quizzes: comments of the form `#Q=[hold](current)next`, which follow the pieces as they lock.

use std::collections::VecDeque;
use std::fmt::{self, Write};

use crate::engine::PieceKind;

/// The hold and the queue that a page's comment gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quiz {
    hold: Option<PieceKind>,
    current: Option<PieceKind>,
    next: VecDeque<PieceKind>,
    /// The text after a `;`, which takes over once the pieces are spent.
    following: Option<String>,
}

impl Quiz {
    pub fn new(hold: Option<PieceKind>, mut queue: impl Iterator<Item = PieceKind>) -> Self {
        Self { hold, current: queue.next(), next: queue.collect(), following: None }
    }

    pub fn parse(comment: &str) -> Option<Self> {
        let text: String = comment.strip_prefix("#Q=")?.split_whitespace().collect();
        let (hold, rest) = text.strip_prefix('[')?.split_once("](")?;
        let (current, rest) = rest.split_once(')')?;
        let (next, following) = match rest.split_once(';') {
            Some((next, following)) => (next, Some(following.to_owned())),
            None => (rest, None),
        };
        let slot = |letter: &str| match letter {
            "" => Some(None),
            _ => PieceKind::from_letter(letter.parse().ok()?).map(Some),
        };
        let next = next.chars().map(PieceKind::from_letter).collect::<Option<_>>()?;
        Some(Self { hold: slot(hold)?, current: slot(current)?, next, following })
    }

    pub fn hold(&self) -> Option<PieceKind> {
        self.hold
    }

    /// The current piece and those after it.
    pub fn queue(&self) -> impl Iterator<Item = PieceKind> {
        self.current.into_iter().chain(self.next.iter().copied())
    }

    /// The quiz of the next page, or the comment that is left if it has ended.
    pub fn after(self, locked: Option<PieceKind>) -> Result<Self, String> {
        let mut quiz = self.with_current()?;
        if locked.is_none() {
            return Ok(quiz);
        }
        if locked == quiz.current {
            quiz.current = quiz.next.pop_front();
        } else if locked == quiz.hold {
            quiz.hold = quiz.current;
            quiz.current = quiz.next.pop_front();
        } else if quiz.hold.is_none() && locked == quiz.next.front().copied() {
            quiz.hold = quiz.current;
            quiz.next.pop_front();
            quiz.current = quiz.next.pop_front();
        }
        quiz.with_current()
    }

    /// Fills an empty current slot from hold, the queue or a following quiz.
    fn with_current(mut self) -> Result<Self, String> {
        loop {
            self.current =
                self.current.or_else(|| self.hold.take()).or_else(|| self.next.pop_front());
            if self.current.is_some() {
                return Ok(self);
            }
            let following = self.following.unwrap_or_default();
            self = Self::parse(&following).ok_or(following)?;
        }
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slot = |kind: Option<PieceKind>| String::from_iter(kind.map(PieceKind::letter));
        write!(f, "#Q=[{}]({})", slot(self.hold), slot(self.current))?;
        self.next.iter().try_for_each(|kind| f.write_char(kind.letter()))?;
        self.following.iter().try_for_each(|following| write!(f, ";{following}"))
    }
}
