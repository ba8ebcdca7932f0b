//! Any file, as a portrait. Under a fuzzer the png crate ignores checksums, so damage reaches the pixels.
#![no_main]

use std::sync::LazyLock;

use wych::api::{Edit, File, GameCopy};
use wych::release::DEMO;
use wych_fuzz::{copies_in, edited};

static DEMO_COPY: LazyLock<GameCopy> = LazyLock::new(|| copies_in(DEMO.to_vec()).remove(0));

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    edited(&DEMO_COPY, Edit::File(File::new("portrait-00.png", file)));
});
