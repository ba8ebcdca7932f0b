//! The bridge from the web page's worker to [`wych::api`]. It converts values and keeps the undo history's drafts.

mod calls;
#[cfg(test)]
mod declarations;
mod downloads;
mod history;
mod laws;
mod reply;
mod session;
mod source;
mod wording;

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use session::Session;

/// One worker's copy, with its edits.
#[wasm_bindgen]
#[derive(Default)]
pub struct Bridge(Session);

#[wasm_bindgen]
impl Bridge {
    /// Creates a bridge with no copy open.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs the named call, and returns an `Outcome`. Long work calls `progress` with the fraction that is done.
    pub fn call(&mut self, name: &str, request: JsValue, progress: &js_sys::Function) -> Result<JsValue, JsValue> {
        // The worker's function only posts a message, so it cannot fail.
        let progress = |share: f64| _ = progress.call1(&JsValue::NULL, &share.into());
        Ok(calls::answer(&mut self.0, name, request, &progress)?)
    }

    /// A sentence with its objects named as the page's lists name them.
    pub fn without_object_codes(&self, sentence: &str) -> String {
        self.0.draft().map_or_else(|_| sentence.to_owned(), |draft| draft.without_object_codes(sentence))
    }
}
