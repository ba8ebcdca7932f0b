//! The comparison of two builds: the demo, and the demo with bytes changed, added and removed.
#![no_main]

use wych::api::{self, File, OpenRequest, diff};
use wych::release::DEMO;

/// The size of the executable's header, and of the longword that ends it.
const HEADER: usize = 32;
const TRAILER: usize = 4;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut file = DEMO.to_vec();
    let code = HEADER..DEMO.len() - TRAILER;
    for [action, high, low, value] in input.as_chunks().0 {
        let offset = code.start + 2 * usize::from(u16::from_be_bytes([*high, *low])) % (code.len() - 2);
        match action % 8 {
            0 => file[offset..code.end].rotate_left(2),
            1 => file[offset..code.end].rotate_right(2),
            _ => file[offset + usize::from(action >> 7)] = *value,
        }
    }
    let mut request = OpenRequest::default();
    let demo = api::open(request.clone()).unwrap().result;
    request.file = File::new("build", file);
    request.release = Some("none".to_owned());
    if let Ok(build) = api::open(request) {
        _ = demo.diff(&build.result, &diff::Request::default());
    }
});
