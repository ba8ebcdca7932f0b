//! A program that uses every Rust name that the manual and the crate's front page show, under its documented path.

use serde_json::json;
use wych::analysis::{Comparison, Curves, Surface, Sweep};
use wych::api::draft::{self, Draft};
use wych::api::forms::{Cell, Form, Storey};
use wych::api::{self, Answer, Edit, File, GameCopy, Job, OpenRequest, OutputFile, Purpose, RuleEdit};
use wych::classic::{ArmourRules, Rules, Stance};
use wych::cpu::{Attack, Engine, Plan, Proof};
use wych::diagnostic::{Code, Diagnostic, Meaning, Term, Wording};
use wych::game::{Fighter, Game};
use wych::law::{ArmourStep, Bout, CLASSIC, Law, Mapping, Mark, Style};
use wych::release::{DEMO, Recognition, identify};
use wych::skirmish::{Arena, Fight, Scenario};
use wych::{container, edit, modern, report};

use crate::{request, support};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn demo() -> api::Result<GameCopy> {
    let mut opening = OpenRequest::default();
    opening.file = File::demo();
    Ok(api::open(opening)?.result)
}

#[test]
fn the_front_pages_names() -> Outcome {
    let game = Game::read(DEMO.to_vec(), Recognition::ByContent)?;
    assert_eq!(identify(DEMO, Recognition::ByContent)?.sha256, game.identity().sha256);
    let (orla, monster) = (game.fighter("orla")?, Fighter::monster(5));
    assert_eq!(game.monsters()?.len(), 6);
    assert_eq!(ArmourRules::of(&game)?.total(&orla), 9);
    let found = container::search(support::disk("ofs"), |bytes| (bytes == DEMO).then_some(()))?.found;
    assert_eq!(found[0].path, "C/BLOODWYCH");

    let rules = Rules::of(&game)?;
    let attack = Attack { attacker: monster, defender: orla, stance: Stance::default(), rng: 255 };
    assert_eq!(Engine::load(&game)?.attack(&attack)?, Ok(attack.resolve(&rules)));
    assert!(Proof::new(&game, Plan::default())?.run_batch(0).is_ok());
    assert_eq!(
        edit::Diff::between(&game, &game).changes.len()
            + edit::check(&game, Some(&game)).iter().filter(|problem| problem.is_new).count(),
        0
    );
    assert_eq!(edit::ips::apply(&edit::ips::create(b"ab", b"ac")?, b"ab")?, b"ac");
    let _ = modern::Creature::take;
    Ok(())
}

#[derive(Debug)]
struct NoArmour;

impl ArmourStep for NoArmour {
    fn damage_left(&self, raw: u16, _: u32, _: u8) -> u16 {
        raw
    }

    fn describe(&self, _: &Mapping) -> String {
        "armour does nothing".to_owned()
    }
}

#[test]
fn a_law_of_your_own() -> Outcome {
    let law = Law::with_step("bare", Style { colour: [0, 0, 0], mark: Mark::Circle }, NoArmour)?;
    let (game, mapping) = (Game::demo(), Mapping::default());
    let (rules, orla, monster) = (Rules::of(&game)?, game.fighter("orla")?, Fighter::monster(5));
    let bout = Bout::new(&rules, &monster, &orla, Stance::default());
    let laws = [&CLASSIC, &law];
    let comparison = Comparison::new(&laws, &bout, &mapping);
    assert!(comparison.findings[0].summary.mean < comparison.findings[1].summary.mean);
    assert!(report::plot_distributions(&comparison, "", &mapping).contains("bare"));
    assert!(report::plot_curves(&Curves::against_armour(&laws, &bout, &mapping), "", &mapping).contains("bare"));
    let _: fn(&Surface, &str, &Mapping) -> String = report::plot_surface;
    assert_eq!(Sweep::new(&game, "monster", "orla")?.points(), 1);

    let scenario = Scenario::parse(&support::fixture_text("skirmish/ambush.toml"), &game)?;
    let arena = Arena::new(&game, &scenario, &law, &mapping)?;
    let mut fight: Fight<'_> = arena.fight(1, 0);
    assert!(fight.finish(&mut |_| ()).is_ok());
    Ok(())
}

#[test]
fn jobs_and_answers() -> Outcome {
    let copy = demo()?;
    let mut patch = api::patch::Request::default();
    let mut rules = RuleEdit::default();
    rules.fix.push("all".to_owned());
    let portrait = Edit::Set("0:portrait=face.png".to_owned());
    let picture = File::new(portrait.picture_names().remove(0), copy.portrait("1")?.bytes);
    patch.edits = vec![Edit::Picture(picture), portrait, Edit::Rules(rules)];
    patch.output = Some("modded".to_owned());
    let answer: Answer<api::patch::Patched> = copy.patch(&patch)?;
    assert!(
        answer.is_yes
            && answer.result.ok
            && !answer.text.paragraphs().is_empty()
            && answer.to_json().contains("changes")
    );
    assert!(OutputFile::may_replace(&answer.files[0], b"") && !copy.icon("dirk")?.bytes.is_empty());
    assert!(answer.warnings.iter().all(|warning| warning.code == Code::EditOutcome), "{:?}", answer.warnings);
    assert!(answer.result.copy.is_some_and(|patched| patched.game().bytes() == answer.files[0].bytes));

    assert_eq!(copy.armour(&api::armour::Request::default())?.result.len(), 16);
    assert_eq!(
        copy.identify().result.len() + api::collection::rows(OpenRequest::default(), Wording::default())?.result.len(),
        2
    );
    assert!(copy.with_game(&copy)?.diff(&copy, &api::diff::Request::default())?.is_yes);
    let mut proof = copy.verify(&api::verify::Request::default())?;
    proof.add(proof.run(0));
    assert!(proof.batches() > 1 && copy.report(&api::report::Request::default())?.batches() > 1);
    assert!(copy.campaign(None, &api::campaign::Request::default())?.batches() > 1);
    let mut campaign = copy.campaign(None, &request(json!({"csv": true})))?;
    assert!(campaign.take_csv().starts_with("party,"));
    assert!(copy.advise(&api::advise::Request::default()).is_err());
    let fight: api::fight::Request = request(json!({"foe": ["monster"]}));
    assert!(matches!(copy.fight(&fight)?.complete()?.result, api::fight::Fought::One(_)));

    let scenario = json!({"name": "ambush.toml", "bytes": support::fixture_text("skirmish/ambush.toml")});
    assert_eq!(copy.runs(&request(json!({"scenario": scenario, "runs": 2})))?.size(), 2);
    let mut parts = 0;
    copy.skirmish(&request(json!({"scenario": scenario})))?.result.events.tell(|_| parts += 1);
    assert!(parts > 0);
    let rows: api::sweep::Rows =
        copy.sweep(&request(json!({"attacker": "monster", "defender": "0", "vary": ["attacker.level=1..2"]})))?.result;
    let _ = (rows.reader(), api::sweep::Rows::writer);
    Ok(())
}

#[test]
fn drafts_forms_and_diagnostics() -> Outcome {
    let stock: Draft = demo()?.draft();
    let Form { mut row, inputs, .. } = stock.sheet("orla")?.form;
    row.keys.insert(inputs[1].key.to_owned(), "9".to_owned());
    let mut step = draft::Request::default();
    step.edits.push(Edit::Row(row));
    let draft = stock.edit(&step)?.result.draft;
    assert_eq!(draft.copy().game().champions()[0].level, 9);
    assert!(
        draft.patch(&Default::default())?.is_yes && !draft.diff(&Default::default())?.is_yes && draft.review().is_yes
    );
    assert!(
        !draft.overview().towers.is_empty()
            && !draft.candidates("orla", "body")?.is_empty()
            && !draft.equipment().is_empty()
    );
    let storey = Storey { tower: "serp".to_owned(), floor: 0 };
    assert!(draft.floor(&storey)?.is_yes && !draft.occupants(&Cell { storey, x: 4, y: 4 })?.is_empty());
    assert_eq!(File::demo().purpose(None), Purpose::Copy);

    assert!(matches!(Term::Force.meaning(), Meaning::Switch("force")));
    let wording = Wording::new(|term: &Term| (*term == Term::List("objects")).then(|| "the list".to_owned()));
    step.edits = vec![Edit::Set("orla:body=zzzz".to_owned())];
    let error = demo()?.with_wording(wording).draft().edit(&step).unwrap_err();
    let Diagnostic { code, source, span, cause, help, .. } = error.diagnostic.worded(wording);
    assert!(
        code == Code::UnknownName && source.is_some() && span == Some(10..14) && cause.to_string().contains("zzzz")
    );
    assert!(help.unwrap().to_string().starts_with("the list"));
    Ok(())
}
