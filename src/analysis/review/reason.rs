use std::fmt;

/// What sets a placement apart from the better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    TopsOut,
    CoversWell,
    LeavesHoles(u8),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TopsOut => f.pad("tops out"),
            Self::CoversWell => f.pad("covers the well"),
            Self::LeavesHoles(1) => f.pad("leaves a hole"),
            Self::LeavesHoles(holes) => f.pad(&format!("leaves {holes} holes")),
        }
    }
}
