//! Renaming champions and objects.

use serde_json::Value;
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::{demo_offset, demo_replacing};

/// The words of a list, walked as the game walks them.
fn words(file: &[u8], resource: Resource, count: usize) -> Vec<String> {
    let mut rest = &file[demo_offset(resource)..];
    let next = |_| {
        let (word, after) = rest[1..].split_at(rest[0].into());
        rest = after;
        String::from_utf8(word.to_vec()).unwrap()
    };
    (0..count).map(next).collect()
}

fn object_names(sandbox: &Sandbox, copy: &str) -> Vec<Value> {
    sandbox.json(&format!("show {copy} objects")).as_array().unwrap().iter().map(|row| row["name"].clone()).collect()
}

#[test]
fn a_champion_gets_two_words_and_the_others_keep_their_numbers() {
    let sandbox = Sandbox::new();
    let cases = [
        (0, "Brenna  Ironhand", ["BRENNA", "IRONHAND"]),
        (0, "Jo of the Hills", ["JO", "OF THE HILLS"]),
        (0, "Sir Jo|Hill", ["SIR JO", "HILL"]),
        (12, "Old Tom Rye", ["OLD TOM", "RYE"]),
        (15, "Wick", ["WICK", " "]),
    ];
    for (index, name, [first, last]) in cases {
        sandbox.expect(0, &format!("patch demo --set '{index}:rename={name}' -o out"));
        let mut expected = words(DEMO, Resource::Words, 207);
        expected[index] = first.to_owned();
        expected[0x64 + index] = last.to_owned();
        assert_eq!(words(&sandbox.read("out"), Resource::Words, 207), expected);
    }
    sandbox.expect(0, "patch out --set 'wick:rename=Wick Candlesnuff' -o back");
    assert!(sandbox.read("back") == DEMO);
}

#[test]
fn renaming_an_object_renames_no_other() {
    let sandbox = Sandbox::new();
    for (subject, code, name) in
        [("0x1D", 0x1D, "STEEL PLATE"), ("bread (0x05)", 5, "CRUST"), ("Sabre", 0x34, "THE OLD SABRE")]
    {
        sandbox.expect(0, &format!("patch demo --set '{subject}:rename={name}' -o out"));
        let mut expected = object_names(&sandbox, "demo");
        expected[code] = name.into();
        assert_eq!(object_names(&sandbox, "out"), expected);
    }
    sandbox.expect(0, "patch demo --set 0x05:rename=Isa -o champion");
    assert_eq!(sandbox.json("show champion 5")["name"], "ISA");
}

#[test]
fn remains_that_bear_the_name_are_renamed_with_it() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set '0x40:rename=Orla (RIP)' -o named");
    sandbox.expect(0, "patch named --set '0:rename=Jo Hill' -o out");
    assert_eq!(object_names(&sandbox, "out")[0x40..0x42], ["JO (RIP)", "TRINKET"]);
    assert_eq!(sandbox.expect(1, "diff named out --toml").stdout.matches("rename").count(), 1);
}

#[test]
fn what_does_not_fit_is_refused_with_the_room_that_there_is() {
    let sandbox = Sandbox::new();
    let refuses = |phrase: &str, words: &[&str]| sandbox.refuses(&format!("patch demo --set '{phrase}' -o out"), words);
    refuses("0:rename=Brennhilda Ironhands", &["20 characters", "room for 19"]);
    refuses("0:rename=Brennhildas Axe", &["first name", "room for 10"]);
    refuses("0x1D:rename=Seventeen Letters", &["room for 16"]);
    refuses("0:rename=Zoë Hill", &["no `ë`"]);
    refuses("0:name=Jo", &["`rename`"]);
    sandbox.refuses("patch demo-save --set 0:rename=Jo -o out", &["executable"]);

    // Each unused word of the demo is one character.
    let free = words(DEMO, Resource::ObjectText, 90).iter().filter(|word| *word == "-").count();
    let long = |code: u8| format!("[[object]]\nname = {code}\nrename = 'ABCDEFGHIJKLMN{code}'\n");
    sandbox.write("mod.toml", (0x41..0x45).map(long).collect::<String>());
    sandbox.refuses("patch demo mod.toml -o out", &["64 characters", &format!("{free} are free")]);
}

#[test]
fn a_difference_carries_renames_with_the_edits_that_use_the_old_names() {
    let sandbox = Sandbox::new();
    sandbox.write("mod.csv", "name,rename,body\nOld Tom,Big Jo|Hill,Plate Mail\n");
    sandbox.expect(0, "patch demo mod.csv --set 'plate mail:rename=Steel Plate' -o mod");
    assert_eq!(sandbox.expect(1, "diff demo mod --toml mod.toml").stderr, "");
    assert_eq!(sandbox.expect(0, "patch demo mod.toml -o again").stderr, "");
    assert!(sandbox.read("again") == sandbox.read("mod"));
}

#[test]
fn a_list_that_runs_past_its_room_is_an_error() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("broken", demo_replacing(b"\x07TRINKET", b"\x7FTRINKET")).expect(1, "check broken");
    assert!(run.stdout.contains("overruns its space"), "{run:?}");
}

#[test]
fn the_endless_words_of_a_damaged_list_do_not_widen_a_difference() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("broken", demo_replacing(b"\x07TRINKET", b"\x7FTRINKET")).expect(1, "diff demo broken");
    assert!(run.stdout.contains('…') && run.stdout.lines().all(|line| line.chars().count() <= 120), "{run:?}");
}

#[test]
fn curly_quotes_become_plain_ones() {
    let sandbox = Sandbox::new();
    for quote in ['’', '‘'] {
        sandbox.expect(0, &format!("patch demo --set 0:rename=Kel{quote}Tor -o out"));
        assert_eq!(sandbox.json("show out 0")["name"], "KEL'TOR");
    }
}
