//! The kinds of diagnostic.

/// The kind of a diagnostic. Programs should match on this, since messages may be reworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// Text is not in the expected form.
    Syntax,
    /// A name is not recognised.
    UnknownName,
    /// A name, a signature or a container has several meanings.
    Ambiguous,
    /// A number or an object is outside the allowed range.
    OutOfRange,
    /// Something is given twice.
    Duplicate,
    /// Something required is missing.
    Missing,
    /// Two parts of the request are incompatible.
    Conflict,
    /// The input or the amount of work exceeds a stated limit.
    PastLimit,
    /// A file is of the wrong kind.
    WrongKind,
    /// A stored file has a format that this version does not know.
    UnknownFormat,
    /// A file is cut short or corrupt.
    Damaged,
    /// A file is unusual, but no data is lost.
    Irregular,
    /// An executable is compressed.
    Packed,
    /// A valid file does not contain Bloodwych.
    NotBloodwych,
    /// A file does not match the named release, or a release must be named.
    WrongRelease,
    /// A save needs its game's executable.
    NeedsGame,
    /// A save was given something other than its game's executable.
    WrongGame,
    /// The copy lacks what was asked for, or wych does not know its location or rules.
    NotInCopy,
    /// What was asked for has rules that are not known or not modelled.
    NotEstablished,
    /// A patch or a saved fight was made for something else.
    WrongSource,
    /// A binary patch may be for a game or for its disk.
    Layer,
    /// The copy's combat code may not follow wych's own rules.
    ChangedCode,
    /// An edit is skipped, undone, or not applied as written.
    EditNotAsWritten,
    /// What an edit did, where the changed fields alone do not show it.
    EditOutcome,
    /// The edits introduce a value that the game would reject, overwrite or overflow.
    EditProblem,
    /// An edit exceeds the capacity of one of the game's lists or tables.
    NoRoom,
    /// The result covers less than the user may think.
    Partial,
    /// An armour scale was fitted.
    FittedScale,
    /// A front end cannot read or write a file, or reports what it did with one.
    File,
    /// Anything else, such as a failure in a front end itself.
    Other,
}
