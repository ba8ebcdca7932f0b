//! The stage of the route at which each monster is met and each item is reached.

/// By tower and then by slot; `None` for one that the route never reaches. The objects in a tower's sockets follow its
/// items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stages {
    pub monsters: Vec<Vec<Option<usize>>>,
    pub items: Vec<Vec<Option<usize>>>,
}
