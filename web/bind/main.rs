//! `wych-bind WASM FOLDER` writes the module and its JavaScript into the folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: wych-bind WASM FOLDER".into()) };
    Bindgen::new().input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true).generate(folder)?;
    Ok(())
}
