//! The files that the commands in `transcripts/` name.

use wych::edit::bps;
use wych::game::Game;
use wych::release::{DEMO, Resource, Symbol};

use crate::sandbox::Sandbox;
use crate::support::containers::{dms, gzip, zip};
use crate::support::{demo_offset, demo_replacing, demo_with, disk, fixture, fixture_text, save};

const TEXTS: [(&str, &str); 13] = [
    ("empty", ""),
    ("prose.txt", "Make Orla stronger."),
    ("mod.csv", "name,level\norla,5"),
    ("columns.csv", "nmae,level\norla,5"),
    ("strange.csv", "name,level,zzzz\norla,5,1"),
    ("names.csv", "index,name,left\n0,Nobody,SPEAR (0x34)\n1,Pellam,\tzzzz"),
    ("dice.toml", "strike = { dice = '100d40' }"),
    ("slot.toml", "[[monster]]\ntower = 'serp'\nslot = 128"),
    ("tower.toml", "[[monster]]\ntower = 'sepr'\nslot = 1"),
    ("keys.toml", "[[zzzz]]\nname = 'dirk'"),
    ("merging.toml", "weapon = [{ name = 'DIRK (0x31)', range = 1 }, { name = '0x30', range = 2 }]"),
    (
        "tables.toml",
        "shield = [{ name = '0x25', armour = 9 }]\nweapon = [{ name = 'dirk', fixed = 9 }]\n\
         object = [{ name = 'dirk', word_1 = 3 }]\nmonster = [{ tower = 'serp', slot = 127, level = 9 }]",
    ),
    ("twice/champions.stats", "The same block stands in twice/data."),
];

pub fn sandbox_with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in TEXTS {
        sandbox.write(name, text);
    }
    write_copies(&sandbox);
    write_containers(&sandbox);
    write_edits(&sandbox);
    sandbox.write("far.toml", fixture_text("skirmish/ambush.toml").replace("distance = 25", "distance = 45"));
    sandbox
}

fn modded() -> Vec<u8> {
    demo_with(demo_offset(Resource::Shields) + 1, &[50])
}

fn write_copies(sandbox: &Sandbox) {
    sandbox.write("modded", modded());
    sandbox.write("recoded", demo_replacing(&[0x72, 55], &[0x72, 56]));

    let layout = Game::demo().layout().clone();
    let armour_routine = layout.offset(layout.symbol(Symbol::Armour).unwrap()).unwrap();
    let branch_to_itself = [0x60, 0xFE];
    sandbox.write("endless", demo_with(armour_routine, &branch_to_itself));

    // More separate changes outside any field than `diff` lists.
    let mut noisy = DEMO.to_vec();
    let (words, map) = (demo_offset(Resource::Words), demo_offset(Resource::Towers));
    noisy[words + 1] ^= 0x20;
    for offset in (map + 0x800..map + 0xE00).step_by(20) {
        noisy[offset] ^= 0x20;
    }
    sandbox.write("noisy", noisy);

    sandbox.write("save", save(false));
    sandbox.write("extended", save(true));
    sandbox.write("unmarked", vec![0; save(false).len()]);
    sandbox.write("short-save", &save(false)[..50_000]);
}

fn write_containers(sandbox: &Sandbox) {
    sandbox.write("disk.adf", disk("ofs"));
    sandbox.write("disk.adz", fixture("containers/ffs.adz"));
    sandbox.write("install.lha", fixture("containers/demo.lha"));
    sandbox.write("both.zip", zip(&[("stock game", DEMO), ("mod/game", &modded()), ("save", &save(false))]));
    sandbox.write("saves.zip", zip(&[("one", &save(false)), ("two", &save(true))]));
    sandbox.write("patches.zip", zip(&[("mod.bps", b"BPS1")]));
    sandbox.write("other.zip", zip(&[("readme", b"hello")]));
    sandbox.write("tar.gz", gzip(&[&[b'x'; 257][..], b"ustar"].concat()));
    sandbox.write("blank.adf", vec![0; disk("ofs").len()]);
    sandbox.write("cut.zip", &zip(&[("game", DEMO)])[..900]);
    sandbox.write("cut.adz", &gzip(DEMO)[..900]);
    sandbox.write("cut.lha", &fixture("containers/demo.lha")[..900]);
    sandbox.write("cut.dms", &dms(&disk("ofs"))[..900]);
}

fn write_edits(sandbox: &Sandbox) {
    sandbox.write("mod.ips", b"PATCH\0\x04\x21\0\x01\x2aEOF");
    sandbox.write("code.ips", b"PATCH\0\x01\x21\0\x01\x2aEOF");
    sandbox.write("junk.ips", b"PATCH\0\0\0\0\x04junkEOF");
    sandbox.write("junk.bps", bps::create(DEMO, &demo_with(0, b"junk")));
    let past_the_end = u32::try_from(DEMO.len()).unwrap().to_be_bytes();
    sandbox.write("longer.ips", [b"PATCH", &past_the_end[1..], b"\0\x01\x2aEOF"].concat());
    sandbox.write("twice/data/champions.stats", "");

    sandbox.expect(0, "extract demo -o edited");
    sandbox.write("edited/champions.csv", "name,level\norla,5");
}
