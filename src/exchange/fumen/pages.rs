use std::sync::Arc;

use super::Page;

/// The pages of a fumen, if there is one, and which is open.
#[derive(Clone, Default)]
pub struct Pages {
    pages: Arc<[Page]>,
    index: usize,
}

impl Pages {
    pub fn new(pages: Vec<Page>) -> Self {
        Self { pages: pages.into(), index: 0 }
    }

    pub fn current(&self) -> Option<&Page> {
        self.pages.get(self.index)
    }

    /// Returns the page turned to, if there is one.
    pub fn turn(&mut self, by: isize) -> Option<&Page> {
        self.index = self.index.checked_add_signed(by).filter(|&index| index < self.pages.len())?;
        self.current()
    }

    pub fn title(&self) -> String {
        format!("Page {} of {}", self.index + 1, self.pages.len())
    }
}
