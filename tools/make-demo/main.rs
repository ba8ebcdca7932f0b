//! Writes `fixtures/demo/demo.hunk` from its sources: `cargo run --example make-demo`.

mod build;

fn main() -> std::io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/demo/demo.hunk");
    std::fs::write(path, build::executable())?;
    println!("wrote {path}; `cargo test demo` says what its row in src/release/rows.rs must now hold");
    Ok(())
}
