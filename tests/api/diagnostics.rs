//! Errors and warnings are data, in no front end's words.

use serde_json::json;
use wych::api;
use wych::diagnostic::{Code, Level, Term};

use crate::support::containers::zip;
use crate::support::{demo_replacing, save};
use crate::wording::COMMAND_LINE;
use crate::{demo, fixture, open, request};

#[test]
fn a_mistake_in_a_file_has_its_code_source_place_cause_and_help() {
    let edits = json!([{"file": {"name": "mod.csv", "bytes": "name,body\r\norla,plate mial\r\n"}}]);
    let error = demo().check(&request(json!({"edits": edits}))).unwrap_err();
    let expected = json!({
        "level": "error",
        "code": "unknown_name",
        "source": "mod.csv",
        "span": {"start": 15, "end": 25},
        "excerpt": {"line": 2, "column": 6, "before": "orla,", "within": "plate mial", "after": ""},
        "cause": "unknown object `plate mial`",
        "help": "did you mean `PLATE MAIL`?",
    });
    assert_eq!(serde_json::to_value(&error.diagnostic).unwrap(), expected);
}

#[test]
fn a_users_semicolon_does_not_split_a_cause() {
    let error = demo().compare(&request(json!({"laws": ["a; b"]}))).unwrap_err();
    assert_eq!(error.diagnostic.cause.to_string(), "unknown law `a; b`");
    assert_eq!(error.diagnostic.source.unwrap().terms().collect::<Vec<_>>(), [&Term::Laws]);
}

#[test]
fn a_save_opens_with_the_game_that_its_request_names() {
    let file = json!({"name": "save", "bytes": save(false)});
    let opened = api::open(request(json!({"file": file, "game": {}}))).unwrap().result;
    assert_eq!(opened.armour(&request(json!({"fighters": ["orla"]}))).unwrap().result[0].armour, Some(9));

    let error = api::open(request(json!({"file": file, "game": {"file": file}}))).unwrap_err();
    assert_eq!(error.diagnostic.code, Code::WrongGame);
}

#[test]
fn the_library_says_what_is_needed_and_the_front_end_how() {
    let save = open("save", &save(false));
    let diagnostic = save.armour(&request(json!({}))).unwrap_err().diagnostic;
    assert_eq!(diagnostic.code, Code::NeedsGame);
    assert!(diagnostic.to_string().ends_with("name that executable with `game`"));
    assert!(diagnostic.worded(COMMAND_LINE).to_string().ends_with("name that executable with --game"));

    let armours = save.with_game(&demo()).unwrap().armour(&request(json!({"fighters": ["orla"]}))).unwrap();
    assert_eq!(armours.result[0].armour, Some(9));
}

#[test]
fn the_choices_in_a_container_can_be_offered_and_taken() {
    let file = json!({"name": "saves.zip", "bytes": zip(&[("one", &save(false)), ("two", &save(true))])});
    let help = api::open(request(json!({"file": file}))).unwrap_err().diagnostic.help.unwrap();
    let paths: Vec<&String> = help
        .terms()
        .filter_map(|term| match term {
            Term::Inside { path, .. } => Some(path),
            _ => None,
        })
        .collect();
    assert_eq!(paths, ["one", "two"]);

    let chosen = api::open(request(json!({"file": file, "inside": paths[1]}))).unwrap().result;
    assert!(chosen.game().bytes() == save(true));
}

#[test]
fn an_error_keeps_the_warnings_before_it() {
    let recoded = open("recoded", &demo_replacing(&[0x72, 55], &[0x72, 56]));
    let error = recoded.compare(&request(json!({"attacker": "nobody"}))).unwrap_err();
    let warnings: Vec<_> = error.warnings.iter().map(|warning| (warning.level, warning.code)).collect();
    assert_eq!(warnings, [(Level::Warning, Code::ChangedCode)]);
}

/// The command's parser refuses these, and another front end has no such parser.
#[test]
fn a_request_outside_its_limits_is_refused() {
    let demo = demo();
    let scenario = fixture("skirmish/ambush.toml");
    let cases = [
        (demo.compare(&request(json!({"defender": "0", "blows": 0}))).err(), Code::OutOfRange),
        (demo.compare(&request(json!({"blows": 3}))).err(), Code::Conflict),
        (demo.verify(&request(json!({"cases": u64::MAX}))).err(), Code::OutOfRange),
        (demo.runs(&request(json!({"scenario": scenario, "runs": 0}))).err(), Code::OutOfRange),
        (demo.skirmish(&request(json!({"scenario": scenario, "resume": scenario, "seed": 2}))).err(), Code::Conflict),
        (demo.skirmish(&request(json!({}))).err(), Code::Missing),
        (demo.patch(&request(json!({"in_place": true, "output": "other"}))).err(), Code::Conflict),
        (demo.patch(&request(json!({"in_place": true}))).err(), Code::Conflict),
    ];
    for (number, (error, code)) in cases.into_iter().enumerate() {
        assert_eq!(error.map(|error| error.diagnostic.code), Some(code), "case {number}");
    }
    assert!(serde_json::from_str::<api::compare::Request>(r#"{"defneder": "0"}"#).is_err());
}
