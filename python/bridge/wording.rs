//! Python's words for the options and jobs that the library's messages refer to.

use wych::diagnostic::{Term, Wording};

/// Most options are arguments under the library's own names.
pub const PYTHON: Wording = Wording::new(|term| {
    let words = match term {
        Term::All => "`all=True`",
        Term::CpuEngine => "`engine=\"cpu\"`",
        Term::DiskLayer => "`layer=\"disk\"`",
        Term::FixBug(bug) => &format!("`fix={bug:?}`"),
        Term::Force => "`force=True`",
        Term::GameLayer => "`layer=\"game\"`",
        Term::IdealDice => "`dice=\"ideal\"`",
        Term::Json => "the result",
        Term::MadeForRelease(id) => &format!("`made_for={id:?}`"),
        Term::Output => "`output`",
        Term::Overwrite => "`overwrite=True`",
        Term::Repair => "`repair=True`",
        Term::Run(number) => &format!("`run={number}`"),
        Term::SetPortrait => "`set=\"0:portrait=FILE\"`",
        Term::Unwrap => "`unwrap=True`",

        Term::Copy => "`inside`",
        Term::Inside { path, .. } => &format!("{path:?}"),

        Term::ApplyPatch | Term::Patch => "`copy.patch()`",
        Term::Armour => "`copy.armour()`",
        Term::Compare => "`copy.compare()`",
        Term::CpuArmour => "`copy.armour(engine=\"cpu\")`",
        Term::CpuAttack => "`copy.attack(engine=\"cpu\")`",
        Term::DiffAsEdits => "`copy.diff(other).to_toml()`",
        Term::Extract => "`copy.extract()`",
        Term::Identify => "`copy.identify()`",
        Term::List(table) => &format!("`copy.show({table:?})`"),
        Term::PatchInPlace => "`copy.patch(in_place=True)`",
        Term::SaveFight => "`copy.skirmish(save=…)`",
        Term::Verify => "`copy.verify()`",
        _ => return None,
    };
    Some(words.to_owned())
});
