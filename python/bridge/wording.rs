//! Python's words for the options and jobs that the library's messages refer to.

use wych::diagnostic::{Meaning, Term, Wording};

/// An option is an argument under the library's own name, and a job is a method.
pub const PYTHON: Wording = Wording::new(|term| {
    Some(match (term, term.meaning()) {
        (Term::Json, _) => "the result".to_owned(),
        (Term::Copy, _) => "`inside`".to_owned(),
        (Term::Inside { path, .. }, _) => format!("{path:?}"),
        (Term::DiffAsEdits, _) => "`copy.diff(other).to_toml()`".to_owned(),
        (Term::ShowTracks, _) => "`wych.tracks(path)`".to_owned(),
        (Term::List(table), _) => format!("`copy.show({table:?})`"),
        (_, Meaning::Job(name, option)) => {
            format!("`copy.{name}({})`", option.as_deref().map(argument).unwrap_or_default())
        }
        (_, option @ (Meaning::Switch(_) | Meaning::Value(..))) => format!("`{}`", argument(&option)),
        _ => return None,
    })
});

fn argument(option: &Meaning) -> String {
    match option {
        Meaning::Switch(name) => format!("{name}=True"),
        Meaning::Value(name, number) if number.parse::<u64>().is_ok() => format!("{name}={number}"),
        Meaning::Value(name, text) => format!("{name}={text:?}"),
        Meaning::Option(name) => format!("{name}=…"),
        other => other.to_string(),
    }
}
