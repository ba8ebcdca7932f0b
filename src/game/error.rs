//! Errors for data that a copy lacks, and for an executable that does not match a save.

use crate::diagnostic::{Code, Diagnose, Diagnostic, Level, Term, message};
use crate::release::Edition;

/// Why data or code is not available from a copy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.diagnostic())]
#[allow(missing_docs, reason = "each diagnostic documents its variant")]
pub enum Unavailable {
    NeedsGame { what: &'static str },
    NotFound { what: &'static str },
    NotEstablished { what: &'static str, edition: Edition },
    EarlierAttack,
    OutsideMemory,
    UnknownCode { what: &'static str },
    EarlierDemo { what: &'static str },
    NotInDemo { what: &'static str },
}

/// A save was given an executable that it does not belong to.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.diagnostic())]
#[allow(missing_docs, reason = "each diagnostic documents its variant")]
pub enum WrongGame {
    OtherEdition { needs: Edition, given: Edition },
    NotAnExecutable,
}

impl Diagnose for Unavailable {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::NeedsGame { what } => Diagnostic::error(
                Code::NeedsGame,
                format!("for a save, the {what} must come from its game"),
                message!["name that executable with ", Term::Game],
            ),
            Self::NotFound { what } => Diagnostic::error(
                Code::NotInCopy,
                format!("not found in this build: {what}"),
                message!["everything else still works, and ", Term::Identify, " lists what is missing"],
            ),
            Self::NotEstablished { what, edition } => Diagnostic::error(
                Code::NotInCopy,
                format!("wych does not know the location of the {what} in {}", edition.title()),
                "use a retail Amiga copy for that",
            ),
            Self::EarlierAttack => Diagnostic::error(
                Code::NotInCopy,
                "the Atari ST demo has an earlier attack routine, which wych does not model",
                message!["use an Amiga copy for blows, or ", Term::Armour, ", which works here"],
            ),
            Self::UnknownCode { what } => Diagnostic::error(
                Code::ChangedCode,
                format!("the {what} is in the code, and this copy's code is changed or unknown"),
                message![Term::CpuArmour, " runs the copy's own code on any equipment"],
            ),
            Self::EarlierDemo { what } => Diagnostic::error(
                Code::NotInCopy,
                format!("this demo is too old to have {what}"),
                "use the built-in demo",
            ),
            Self::NotInDemo { what } => {
                Diagnostic::error(Code::NotInCopy, format!("the demo has no {what}"), "use a real copy for that")
            }
            Self::OutsideMemory => Diagnostic::new(
                Level::Error,
                Code::NotInCopy,
                "this build's addresses lie past the memory that an Amiga can have, so its code cannot be run or loaded",
            ),
        }
    }
}

impl Diagnose for WrongGame {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::OtherEdition { needs, given } => Diagnostic::error(
                Code::WrongGame,
                message![
                    "this save needs the executable of ",
                    needs.title(),
                    ", but ",
                    Term::Game,
                    " gives ",
                    given.title()
                ],
                "name the right one",
            ),
            Self::NotAnExecutable => Diagnostic::error(
                Code::WrongGame,
                message![Term::Game, " gives another save"],
                "name the game's executable",
            ),
        }
    }
}
