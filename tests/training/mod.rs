//! Perfect clears and openers, without the screens.

mod openers;
mod perfect_clears;
