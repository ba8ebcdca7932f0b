//! Writes `fixtures/demo/demo.hunk` and `demo.save` from their sources: `cargo run --example make-demo`.

mod build;

fn main() -> std::io::Result<()> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/demo");
    let executable = build::executable();
    std::fs::write(format!("{folder}/demo.save"), build::save(&executable))?;
    std::fs::write(format!("{folder}/demo.hunk"), executable)?;
    println!("wrote both to {folder}; `cargo test demo` says what the row in src/release/rows.rs must now hold");
    Ok(())
}
