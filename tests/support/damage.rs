//! What the property tests and the fuzzer do to a copy whose towers or quest are damaged.

use serde_json::json;
use wych::api::{self, Edit, File, GameCopy, OpenRequest, patch};
use wych::edit::check;

pub const DEMO_SAVE: &[u8] = include_bytes!("../../fixtures/demo/demo.save");

/// The demo save's first four towers as a save of the Extended Levels, in which nothing is carried yet.
pub fn extended_save() -> Vec<u8> {
    let mut file = vec![0; DEMO_SAVE.len()];
    let parts =
        [(0x304, 0x404, 0x112 + 4 * 0x1402), (0x8052, 0x595E, 0x878), (0x8A4E, 0x63DA, 8), (0x8A5A, 0x63E2, 0xC00)];
    for (from, to, length) in parts {
        file[to..][..length].copy_from_slice(&DEMO_SAVE[from..][..length]);
    }
    for record in file[..0x400].chunks_mut(0x40) {
        record[0x1A] = 0xFF;
    }
    file
}

fn opened(bytes: Vec<u8>, has_game: bool) -> Option<GameCopy> {
    let mut request = OpenRequest::default();
    request.file = File::new("damaged", bytes);
    request.game = has_game.then(Box::default);
    Some(api::open(request).ok()?.result)
}

/// Does every job that reads the world, with the demo as a save's game or without. Any may refuse, and none may panic.
pub fn use_in_every_way(sound: &[u8], damaged: Vec<u8>, has_game: bool) {
    let Some((sound, copy)) = opened(sound.to_vec(), has_game).zip(opened(damaged, has_game)) else { return };
    assert!(!copy.extract(&Default::default()).files.is_empty());
    _ = check(copy.game(), Some(sound.game()));
    _ = sound.diff(&copy, &serde_json::from_value(json!({"toml": true})).unwrap());
    _ = copy.game().fighter("monster:tower=serp,slot=1");
    let requests =
        [json!({}), json!({"what": "party"}), json!({"what": "monsters"}), json!({"what": "items", "object": "1"})];
    let tables = ["cells", "switches", "triggers", "entrances", "sockets"].map(|table| json!({"what": table}));
    for request in
        [json!({"plot": true}), json!({"players": 2, "tower": "zendik", "plot": true}), json!({"start": "quick"})]
    {
        _ = copy.route(&serde_json::from_value(request).unwrap());
    }
    let maps = ["mod0", "serp", "moon"].map(|tower| json!({"what": "map", "tower": tower, "plot": true}));
    for request in requests.into_iter().chain(tables).chain(maps) {
        _ = copy.show(&serde_json::from_value(request).unwrap());
    }
    let phrases = [
        "monsters:level+=1",
        "monster:tower=serp,slot=0,remove=true",
        "monster:tower=serp,slot=2,joins=0",
        "monster:tower=serp,slot=1,carries=9",
        "item:tower=serp,floor=1,x=0,y=0,object=9",
        "items:tower=mod0,remove=true",
        "cell:tower=serp,floor=1,x=0,y=0,kind=door,key=0x50",
        "0:rename=Brenna Ironhand",
        "0x1D:rename=Steel Plate",
    ];
    let others = [Edit::Repair, Edit::Revive("3".to_owned()), Edit::Revive("13".to_owned())];
    for edit in phrases.map(|phrase| Edit::Set(phrase.to_owned())).into_iter().chain(others) {
        let mut request = patch::Request::default();
        request.edits = vec![edit];
        _ = copy.patch(&request);
    }
}
