//! The real games' towers, pictures, names and saves, against figures that were measured without wych.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::support::sha256;
use crate::support::world::{SAVED_TOWERS, TOWER_BYTES, piles, word};
use crate::{REBUILT, RETAIL, reference, sandbox};

/// For each tower: floors, creatures, highest level, piles and list bytes.
const RETAIL_TOWERS: [[u32; 5]; 6] = [
    [6, 73, 4, 145, 831],
    [8, 78, 8, 135, 765],
    [7, 84, 10, 118, 694],
    [8, 68, 13, 120, 704],
    [8, 80, 16, 97, 523],
    [5, 78, 30, 85, 477],
];
const EXTENDED_TOWERS: [[u32; 5]; 4] =
    [[7, 76, 25, 106, 594], [5, 69, 28, 104, 570], [8, 84, 30, 59, 297], [8, 70, 36, 66, 332]];

/// The files whose indexes are hashed, one after another.
const PICTURES: [&str; 5] = ["portrait-00", "portrait-", "face-", "object-37", "object-"];
const RETAIL_PIXELS: [&str; 5] = [
    "ae256e46b08138b01c48d0640134a4e596704ad2bfd9a16d2868bbaf57c8a0dd",
    "f209e2f0d5563653cb84a5c2ea0abc81bce5dd0a23d9f7bcc44cc70c0e9f46df",
    "137e302f3ecd443a6bb8455f993d25eecd7f3387deda9425baef64d76f0d360e",
    "e43b8bcf1c43f4c604ba110c37cce89b25e2abd80dc6939c828b52eaf8386a60",
    "344739bf2c7ebb654721b1d354a4cc72bce20907b6437ee61201af952cbef60f",
];
const EXTENDED_PIXELS: [&str; 5] = [
    "09f9f8022cb2515262b907ad1d07f7e7c0c0e8945b3898c6eac5b9bd32f2f921",
    "369aafd4950f47d65b4a3eb72a166d14894d30c979533cfe0fa6421bacfd4371",
    "18b36e0afe75f316516b4e232c330c60e33ec8859beec929dfaa9e1f46c0d2c8",
    "9b4bdd1ed7c513be349659797e493db6237cba5ac94c5ea229a67d2bd3d50f06",
    "8d2f58783fb8b695b42e44410bd2b3082014fc7fd137727e79719645f479f90b",
];

fn indexes(file: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut indexes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut indexes).unwrap();
    indexes
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_counts_and_the_pixels_hold_by_release_and_by_signature() {
    let sandbox = sandbox();
    sandbox.write("rebuilt", reference(REBUILT[1]));
    for id in RETAIL.into_iter().chain(["sps43", "rebuilt"]) {
        let (towers, pixels) = if id == "sps43" {
            (json!(EXTENDED_TOWERS), EXTENDED_PIXELS)
        } else {
            (json!(RETAIL_TOWERS), RETAIL_PIXELS)
        };
        for (flags, folder) in [("", format!("{id}.known")), ("--release none", format!("{id}.found"))] {
            let figures =
                |row: &Value| json!(["floors", "creatures", "max_level", "piles", "list_bytes"].map(|key| &row[key]));
            let listed = sandbox.json(&format!("show {id} towers {flags}"));
            assert_eq!(listed.as_array().unwrap().iter().map(figures).collect::<Value>(), towers, "{id} {flags}");

            sandbox.expect(0, &format!("extract {id} {flags} -o {folder}"));
            let files = sandbox.contents(&format!("{folder}/pictures"));
            let hash = |start: &str| {
                sha256(
                    &files
                        .iter()
                        .filter(|(name, _)| name.starts_with(start))
                        .flat_map(|(_, file)| indexes(file))
                        .collect::<Vec<_>>(),
                )
            };
            assert_eq!(PICTURES.map(hash), pixels, "{id} {flags}");
        }
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_portrait_that_is_unchanged_writes_nothing_and_another_reads_back() {
    let sandbox = sandbox();
    for id in RETAIL.into_iter().chain(["sps43"]) {
        sandbox.expect(0, &format!("extract {id} -o {id}.out"));
        let all: String =
            (0..16).map(|index| format!(" --set {index}:portrait={id}.out/pictures/portrait-{index:02}.png")).collect();
        sandbox.expect(0, &format!("patch {id}{all} -o {id}.same"));
        assert!(sandbox.read(&format!("{id}.same")) == sandbox.read(id), "{id}");

        sandbox.expect(0, &format!("patch {id} --set 0:portrait={id}.out/pictures/portrait-07.png -o {id}.twin"));
        sandbox.expect(0, &format!("extract {id}.twin -o {id}.new"));
        let portrait =
            |folder: &str, index: usize| sandbox.read(&format!("{id}.{folder}/pictures/portrait-{index:02}.png"));
        assert!(
            (0..16).all(|index| portrait("new", index) == portrait("out", if index == 0 { 7 } else { index })),
            "{id}"
        );
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn names_use_the_free_room_to_the_last_character() {
    let sandbox = sandbox();
    // These last names have 8, 4 and 7 characters, and the object shares its one word.
    let longer =
        |index: usize, first: &str, letters: usize| format!(" --set '{index}:rename={first}|{}'", "X".repeat(letters));
    let first = |index: usize| sandbox.json(&format!("show sps439 {index}"))["name"].as_str().unwrap().to_owned();
    let fifteen_more = longer(6, &first(6), 10)
        + &longer(8, &first(8), 8)
        + &longer(15, &first(15), 8)
        + " --set 0x14:rename=ABCDEFGH";
    for flags in ["", "--release none"] {
        sandbox.expect(0, &format!("patch sps439 {flags}{fifteen_more} -o almost"));
        sandbox.expect(0, &format!("patch almost {flags} --set 0x14:rename=ABCDEFGHI -o full"));
        sandbox.refuses(
            &format!("patch almost {flags} --set 0x14:rename=ABCDEFGHIJ -o over"),
            &["2 characters", "1 is free"],
        );
    }
    sandbox.expect(0, "extract full -o full.out");
    sandbox.expect(0, "patch sps439 full.out -o copied");
    assert!(sandbox.read("copied") == sandbox.read("full"));
    sandbox.expect(0, "patch sps102 full.out -o other");
    assert_eq!(sandbox.json("show other objects"), sandbox.json("show full objects"));
    sandbox.expect(0, "extract sps102 -o stock.out");
    sandbox.expect(0, "patch full stock.out -o restored");
    assert!(sandbox.read("restored") == sandbox.read("sps439"));
    sandbox.expect(1, "patch sps439 full.out/extra/words.block -o mixed");

    sandbox.expect(1, "diff sps439 full --toml names.toml");
    for id in ["sps102", "sps43"] {
        sandbox.expect(0, &format!("patch {id} names.toml -o {id}.named"));
        assert_eq!(sandbox.json(&format!("show {id}.named objects"))[0x14]["name"], "ABCDEFGHI");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_ruined_save_is_one_warning_and_is_repaired() {
    let sandbox = sandbox();
    let dragon = SAVED_TOWERS + 3 * TOWER_BYTES;
    let chaos = dragon + TOWER_BYTES;
    let stock_chaos = &sandbox.read("sps439")[0xEBBC + 4 * TOWER_BYTES..][..TOWER_BYTES];
    for (save, length, damage) in [("bloodsave6", 1156, 181), ("bloodsave7", 1040, 31)] {
        let problems = &sandbox.json(&format!("check {save} --game sps439"))["problems"];
        assert_eq!(json!([problems.as_array().unwrap().len(), problems[0]["value"]]), json!([1, length]));
        assert!(problems[0]["reason"].as_str().unwrap().contains("Chaos Tower"));

        let run = sandbox.expect(0, &format!("patch {save} --game sps439 --repair -o {save}.out"));
        assert!(run.stderr.contains(&format!("{damage} bytes of the map of the Chaos Tower")), "{run:?}");
        let [before, after] = [save, &format!("{save}.out")].map(|name| sandbox.read(name));
        assert!(after[chaos..][..TOWER_BYTES] == *stock_chaos && word(&after, dragon + 0x1000) <= 896);
        let all_but_food = |file: &[u8]| -> Vec<_> {
            let entries = piles(&file[dragon..])
                .into_iter()
                .flat_map(|(head, entries)| entries.into_iter().map(move |entry| (head, entry)));
            entries.filter(|(_, [code, _])| !(0x05..=0x16).contains(code)).collect()
        };
        assert_eq!(all_but_food(&after), all_but_food(&before));
        assert!(after[..dragon] == before[..dragon] && after[chaos + damage..] == before[chaos + damage..]);
        assert_eq!(sandbox.json(&format!("check {save}.out --game sps439"))["problems"], json!([]));
    }
}
