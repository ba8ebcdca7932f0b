//! Properties of reading and patching tracks. Most use a save disk, which has no checksum but those of its sectors.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use wych::api::{self, Answer, Edit, File, GameCopy, OpenRequest, patch};

use crate::support::track_files::{Drive, FORMATS, Format, PATCHABLE, ipf_record, scp, stored_zip, streams};
use crate::support::tracks::{DATA_CELL, Disk, SECTOR_CELLS, TRACK_CELLS, odd_track, rotated, save_disk, track};
use crate::support::{fixture, noise, seeded};

const FIRST_TRACK: usize = 140;

/// The demo's save, with noise in place of its later zeros.
static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut save = fixture("demo/demo.save");
    save[0xA000..].copy_from_slice(&noise(50_688 - 0xA000));
    save
});

fn disk_of(save: &[u8]) -> Disk {
    save_disk(&[(FIRST_TRACK, save)])
}

fn open(bytes: Vec<u8>) -> api::Result<Answer<GameCopy>> {
    let mut request = OpenRequest::default();
    request.file = File::new("disk", bytes);
    api::open(request)
}

#[track_caller]
fn assert_reads_the_save(bytes: Vec<u8>) {
    let answer = open(bytes).unwrap();
    assert!(answer.result.game().bytes() == *SAVE && answer.warnings.is_empty(), "{:?}", answer.warnings);
}

/// The file that a patch of the whole save gives.
fn patched(image: Vec<u8>, save: &[u8]) -> api::Result<Vec<u8>> {
    let copy = open(image)?.result;
    let mut request = patch::Request::default();
    request.edits = vec![Edit::File(File::new("mod.bps", wych::edit::bps::create(copy.game().bytes(), save)))];
    request.output = Some("out".to_owned());
    request.force = true;
    Ok(copy.patch(&request)?.files.remove(0).bytes)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_track_is_read_at_any_rotation(format in select(&FORMATS[..]), cells in 0..TRACK_CELLS) {
        assert_reads_the_save(format.file(&rotated(disk_of(&SAVE), format.allowed_rotation(cells))));
    }

    #[test]
    fn flux_is_read_at_a_tenth_off_speed_with_jitter(
        cell in prop_oneof![Just(1_800.0), Just(2_200.0), 1_800.0..2_200.0],
        jitter in 0.0..250.0,
        revolutions in 1..=3_usize,
        cells in 0..TRACK_CELLS,
        kind in 0..3,
    ) {
        let disk = rotated(disk_of(&SAVE), cells);
        let drive = Drive { revolutions, cell, jitter, has_index: true };
        assert_reads_the_save(match kind {
            0 => scp(&disk, drive),
            1 => stored_zip(&streams(&disk, drive)),
            // Without an index nothing tells the speed, or where a revolution ends.
            _ => stored_zip(&streams(&disk, Drive { revolutions: 2.max(revolutions), has_index: false, ..drive })),
        });
    }

    /// The encoder changes only the cells of changed sectors, and the clock after them.
    #[test]
    fn a_patch_changes_no_cell_outside_its_sectors(
        format in select(&PATCHABLE[..]),
        cells in 0..TRACK_CELLS,
        // Half the changes are to the last byte of a sector.
        changes in prop::collection::vec((2..99_usize, prop_oneof![Just(511), 0..512_usize], 1..=255_u8), 1..6),
    ) {
        let mut save = SAVE.clone();
        changes.iter().for_each(|(sector, byte, bits)| save[sector * 512 + byte] ^= bits);
        prop_assume!(open(save.clone()).is_ok());
        let [before, after] = [&SAVE, &save].map(|save| format.file(&rotated(disk_of(save), format.allowed_rotation(cells))));
        prop_assert!(patched(before.clone(), &save).unwrap() == after);
        prop_assert!(patched(after, &SAVE).unwrap() == before);
    }
}

static IMAGES: LazyLock<[Vec<u8>; 8]> = LazyLock::new(|| FORMATS.map(|format| format.file(&disk_of(&SAVE))));

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_image_is_never_read_as_another_save_without_a_word(
        format in 0..FORMATS.len(),
        // A burst of up to 8 bytes, at up to 4 places. The table at the file's start gets its share.
        bursts in prop::collection::vec((any::<bool>(), any::<prop::sample::Index>(), prop::collection::vec(any::<u8>(), 1..8)), 1..5),
    ) {
        let mut image = IMAGES[format].clone();
        for (is_at_the_start, place, bytes) in bursts {
            let start = place.index(if is_at_the_start { 2_048 } else { image.len() - bytes.len() });
            image[start..][..bytes.len()].copy_from_slice(&bytes);
        }
        if let Ok(answer) = open(image) {
            prop_assert!(answer.result.game().bytes() == *SAVE || !answer.warnings.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A drive may miss a step, and a save may stop before the last of a formatted disk's tracks.
    #[test]
    fn a_track_from_elsewhere_is_never_taken_into_a_save_without_a_word(to in 0..9_usize, from in 0..10_usize) {
        prop_assume!(to != from);
        let (mut disk, number) = (disk_of(&SAVE), FIRST_TRACK + 2 * to);
        disk[number] = if from == 9 { track(number, &[1; 11 * 512]) } else { disk[FIRST_TRACK + 2 * from].clone() };
        if let Ok(answer) = open(Format::ExtendedAdf.file(&disk)) {
            prop_assert!(answer.result.game().identity().damaged);
            let words = format!("track {number} calls itself");
            prop_assert!(answer.warnings[0].to_string().contains(&words));
        }
    }
}

#[test]
fn padding_a_cut_stream_and_a_malformed_track_elsewhere_lose_no_save() {
    assert_reads_the_save([&IMAGES[0][..], &[0x1A; 100]].concat());

    let mut streams = streams(&disk_of(&SAVE), Drive { revolutions: 3, ..Drive::STEADY });
    let stream = &mut streams[0].1;
    stream.truncate(stream.len() - 9);
    assert_reads_the_save(stored_zip(&streams));

    // Track 0 comes first. Its area gets no CRC, and one cell too many.
    let mut disk = disk_of(&SAVE);
    disk[0] = odd_track();
    let mut image = Format::SpsIpf.file(&disk);
    let data = image.windows(4).position(|name| name == b"DATA").unwrap();
    let size = u32::from_be_bytes(image[data + 12..][..4].try_into().unwrap());
    image.splice(data..data + 28, ipf_record(b"DATA", &[size, 8 * size, 0, 1]));
    image[data + 28 + 3] += 1;
    let answer = open(image).unwrap();
    assert!(answer.result.game().bytes() == *SAVE && answer.warnings[0].to_string().contains("malformed"));
}

/// Two wrong data bits in one column, in a stretch of zeros. The checksum misses them.
fn with_hidden_damage(mut cells: Vec<bool>) -> Vec<bool> {
    let data = 10 * SECTOR_CELLS + DATA_CELL;
    let zeros = (data + 33..data + 4_000).step_by(2).find(|at| (0..40).step_by(2).all(|step| !cells[at + step - 2]));
    let first = zeros.unwrap();
    [first, first + 32].into_iter().for_each(|cell| cells[cell] = true);
    cells
}

#[test]
fn damage_that_passes_the_checksum_is_shown_by_the_clocks() {
    let mut disk = disk_of(&SAVE);
    disk[FIRST_TRACK] = with_hidden_damage(disk[FIRST_TRACK].clone());
    let answer = open(Format::Hfe1.file(&disk)).unwrap();
    assert!(answer.result.game().bytes() != *SAVE && answer.result.game().identity().damaged);
    assert!(answer.warnings[0].to_string().contains("sector 10 of track 140 has the right checksum, but wrong clock"));
}

#[test]
fn of_differing_copies_the_one_with_right_clocks_or_else_the_majority_counts() {
    let sound = disk_of(&SAVE);
    let mut other = SAVE[..11 * 512].to_vec();
    other[3 * 512] ^= 1;
    let (right, other) = (sound[FIRST_TRACK].clone(), track(70, &other));
    let hidden = with_hidden_damage(right.clone());
    let image = |turns: &[&Vec<bool>]| {
        let mut disk = sound.clone();
        disk[FIRST_TRACK] = turns.iter().copied().flatten().copied().collect();
        Format::ExtendedAdf.file(&disk)
    };
    assert_reads_the_save(image(&[&hidden, &hidden, &right]));
    assert_reads_the_save(image(&[&other, &right, &right]));
    assert!(open(image(&[&other, &right])).unwrap_err().to_string().contains("sector 3 of track 140 is bad"));
}

#[test]
fn a_patch_rewrites_every_copy_of_a_sector() {
    let mut save = SAVE.clone();
    save[0xB000] ^= 0xFF;
    let twice =
        |save: &[u8]| Format::ExtendedAdf.file(&Vec::from_iter(disk_of(save).iter().map(|cells| cells.repeat(2))));
    assert!(patched(twice(&SAVE), &save).unwrap() == twice(&save));
}

#[test]
fn a_sector_that_is_bad_in_one_revolution_is_taken_from_another() {
    let mut image = scp(&disk_of(&SAVE), Drive { revolutions: 2, ..Drive::STEADY });
    image[12..16].fill(0);
    let first_track = 16 + 4 * 168;
    image[first_track + 5_000..][..40].fill(1);
    assert_reads_the_save(image.clone());

    let second_revolution = u32::from_le_bytes(image[first_track + 24..][..4].try_into().unwrap()) as usize;
    image[first_track + second_revolution + 5_000..][..40].fill(1);
    assert!(open(image).unwrap_err().to_string().contains("sector 0 of track 140 is bad"));
}

#[test]
fn a_patch_is_refused_if_two_tracks_share_their_cells() {
    // The last two tracks of an empty save are alike, apart from their track numbers, which the game ignores.
    let mut save = SAVE.clone();
    save[7 * 5_632..].fill(0);
    let mut image = Format::Hfe1.file(&disk_of(&save));
    image.copy_within(512 + 4 * 77..512 + 4 * 78, 512 + 4 * 78);
    save[50_000] = 1;
    assert!(patched(image, &save).unwrap_err().to_string().contains("do not read back"));
}

#[test]
fn every_truncation_and_every_count_past_the_file_is_refused() {
    for (format, image) in FORMATS.iter().zip(&*IMAGES) {
        for length in (16..image.len() - 512).step_by(image.len() / 60) {
            let error = open(image[..length].to_vec()).unwrap_err().to_string();
            assert!(error.contains("cannot be read"), "{format:?}, {length} bytes: {error}");
        }
    }
    let fields = [
        (Format::SpsIpf, 12 + 4, "the record at byte 12 would end"),
        (Format::Hfe1, 512, "cylinder 0 would end"),
        (Format::OldExtendedAdf, 8, "would end"),
        (Format::ExtendedAdf, 8, "it lists 65535 tracks"),
        (Format::ExtendedAdf, 12 + 4, "track 0 would end"),
        (Format::Scp, 16, "the header of track 0 would end"),
        (Format::Scp, 16 + 4 * 168 + 8, "track 140 would end"),
    ];
    for (format, offset, words) in fields {
        let mut image = format.file(&disk_of(&SAVE));
        image[offset..][..4].fill(0xFF);
        let error = open(image).unwrap_err().to_string();
        assert!(error.contains(words), "{format:?}: {error}");
    }
}
