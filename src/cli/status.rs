//! How a command ends.

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Yes = 0,
    No = 1,
    /// The input was invalid, and the errors have already been shown.
    BadInput = 2,
}

pub type Outcome = wych::api::Result<Status>;
