//! The built-in demo against its sources.

#[path = "../../tools/make-demo/build.rs"]
mod build;

use wych::release::{DEMO, Release};

use crate::support::damage::DEMO_SAVE;
use crate::support::sha256;

#[test]
fn the_demo_is_what_its_sources_make() {
    assert!(build::executable() == DEMO, "run `cargo run --example make-demo`");
    assert!(build::save(DEMO) == DEMO_SAVE, "run `cargo run --example make-demo`");
}

#[test]
fn the_demo_row_has_its_hash() {
    assert_eq!(Release::named("demo").unwrap().sha256, sha256(DEMO));
}
