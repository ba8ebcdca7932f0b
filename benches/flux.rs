//! Decoding a whole disk's flux, by the number of revolutions.

#[path = "../tests/support"]
#[allow(dead_code, reason = "the tests use the rest")]
mod support {
    pub mod track_files;
    pub mod tracks;
    pub mod volumes;
}

use divan::Bencher;
use support::track_files::{Drive, scp};
use support::tracks::game_disk;
use support::volumes::{System, floppy};
use wych::api::{self, File, OpenRequest};
use wych::release::DEMO;

fn main() {
    divan::main();
}

#[divan::bench(args = [1, 2, 20], sample_count = 7)]
fn scp_revolutions(bencher: Bencher, revolutions: usize) {
    let disk = game_disk(&floppy(System::Ofs, &[("BLOODWYCH", DEMO)]));
    let mut request = OpenRequest::default();
    request.file =
        File::new("disk.scp", scp(&disk, Drive { revolutions, cell: 2_060.0, jitter: 150.0, ..Drive::STEADY }));
    bencher.with_inputs(|| request.clone()).bench_values(|request| api::open(request).expect("the dump is sound"));
}
