//! The folders of a disk that are still to be read.

use super::budget::MAX_FOLDER_DEPTH;
use super::visitor::Visitor;
use crate::diagnostic::{Code, Diagnostic};

/// An iterator over pending folders. Yields each folder's path, and a `T` that locates its entries.
pub struct Folders<T> {
    waiting: Vec<(String, T, usize)>,
    /// The nesting depth of the folder being read.
    depth: usize,
}

impl<T> Folders<T> {
    pub fn new(path: &str, root: T) -> Self {
        Self { waiting: vec![(path.to_owned(), root, 0)], depth: 0 }
    }

    /// Adds a folder inside the one being read.
    pub fn add(&mut self, path: String, place: T, visitor: &mut dyn Visitor) {
        if self.depth < MAX_FOLDER_DEPTH {
            self.waiting.push((path, place, self.depth + 1));
        } else {
            let cause = format!("skipped, since it is nested more than {MAX_FOLDER_DEPTH} folders deep");
            visitor.remark(&path, Diagnostic::warning(Code::PastLimit, cause));
        }
    }
}

impl<T> Iterator for Folders<T> {
    type Item = (String, T);

    fn next(&mut self) -> Option<Self::Item> {
        let (path, place, depth) = self.waiting.pop()?;
        self.depth = depth;
        Some((path, place))
    }
}
