//! The command's words for the options and jobs that the library's messages refer to.

use wych::diagnostic::{Meaning, Term, Wording};
use wych::text::shell_word;

pub const COMMAND_LINE: Wording = Wording::new(|term| {
    Some(match term {
        Term::Output => "-o FILE".to_owned(),
        Term::Runs => "--runs N".to_owned(),
        Term::Json => "--json".to_owned(),
        Term::Copy => "the COPY".to_owned(),
        Term::Inside { file, path } => shell_word(&format!("{file}::{path}")),
        Term::ApplyPatch => "`wych patch COPY PATCH -o FILE`".to_owned(),
        Term::DiffAsEdits => "`wych diff COPY COPY --toml`".to_owned(),
        Term::List(table) => format!("`wych show COPY {table}`"),
        Term::ShowTracks => "`wych show COPY tracks`".to_owned(),
        Term::PatchInPlace => "`patch --in-place`".to_owned(),
        _ => spelt(&term.meaning()),
    })
});

fn spelt(meaning: &Meaning) -> String {
    let flag = |name: &str| format!("--{}", name.replace('_', "-"));
    match meaning {
        Meaning::Option(name) | Meaning::Switch(name) => flag(name),
        Meaning::Value(name, value) => format!("{} {value}", flag(name)),
        Meaning::Job(name, None) => format!("`wych {name}`"),
        Meaning::Job(name, Some(option)) => format!("`wych {name} {}`", spelt(option)),
        other => other.to_string(),
    }
}
