//! The kinds of diagnostic.

/// What kind of thing happened. Programs go by this, since the sentences may be reworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// Text does not have the form that is needed.
    Syntax,
    /// A name means nothing here.
    UnknownName,
    /// A name, a signature or a container has several meanings.
    Ambiguous,
    /// A number or an object is outside what its place takes.
    OutOfRange,
    /// Something is given twice.
    Duplicate,
    /// Something that is needed is not given.
    Missing,
    /// Two things are asked for that do not go together.
    Conflict,
    /// The input or the work is past a stated limit.
    PastLimit,
    /// A file is of another kind than the one that is needed.
    WrongKind,
    /// A stored file has a format that this version does not know.
    UnknownFormat,
    /// A file is cut short or corrupt.
    Damaged,
    /// A file is out of the ordinary, but nothing in it is lost.
    Irregular,
    /// An executable is compressed.
    Packed,
    /// A sound file holds no Bloodwych.
    NotBloodwych,
    /// A file does not suit the release that was named, or needs one to be named.
    WrongRelease,
    /// A save needs its game's executable.
    NeedsGame,
    /// A save was given something other than its game's executable.
    WrongGame,
    /// The copy does not have what was asked for, or its place or rules are not known.
    NotInCopy,
    /// The rules of what was asked for are not established, or are left out.
    NotEstablished,
    /// A patch or a saved fight was made for something else.
    WrongSource,
    /// A binary patch may be for a game or for its disk.
    Layer,
    /// The copy's combat code may not follow wych's own rules.
    ChangedCode,
    /// An edit is left out, undone, or applied in another way than it was written.
    EditNotAsWritten,
    /// What an edit did, where the changed fields alone do not tell.
    EditOutcome,
    /// The edits bring in something that the game would refuse, overwrite or wrap.
    EditProblem,
    /// An edit takes a list or a table past the room that the game has for it.
    NoRoom,
    /// The result covers less than the user may think.
    Partial,
    /// An armour scale was fitted.
    FittedScale,
    /// A front end cannot read or write a file, or reports what it did with one.
    File,
}
