//! The library as a front end uses it. CI also runs this without the command's features.

mod batches;
mod diagnostics;
mod drafts;
mod forms;
mod manual_names;
mod parity;
#[path = "../support/mod.rs"]
mod support;
#[path = "../../src/cli/wording.rs"]
mod wording;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wych::api::{self, GameCopy};

fn request<T: DeserializeOwned>(request: Value) -> T {
    serde_json::from_str(&request.to_string()).unwrap()
}

fn demo() -> GameCopy {
    api::open(request(json!({}))).unwrap().result
}

fn open(name: &str, bytes: &[u8]) -> GameCopy {
    api::open(request(json!({"file": {"name": name, "bytes": bytes}}))).unwrap().result
}

/// A file of text, as a request holds it.
fn fixture(path: &str) -> Value {
    json!({"name": format!("fixtures/{path}"), "bytes": support::fixture_text(path)})
}

/// A draft after one more step.
fn edited(draft: &api::draft::Draft, edits: Value) -> api::draft::Applied {
    draft.edit(&request(json!({"edits": edits}))).unwrap().result
}
