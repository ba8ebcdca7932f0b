//! What passes between a search and the reader of one container.

use super::budget::Budget;
use super::disk_file::DiskFile;
use super::error::ContainerError;

/// What a container's reader reports to.
pub(super) trait Visitor {
    fn budget(&mut self) -> &mut Budget;
    fn warn(&mut self, path: &str, warning: &str);
    fn file(&mut self, path: &str, bytes: Vec<u8>, disk: Option<DiskFile>) -> Result<(), ContainerError>;
}

/// The path of `name` inside `parent`.
pub(super) fn join(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}/{name}") }
}
