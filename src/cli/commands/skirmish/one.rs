//! One fight, round by round.

use serde_json::{Value, json};
use wych::report::Table;
use wych::skirmish::{Arena, Ending, Fight, Preview, Scenario, Who};
use wych::text::plural;

use super::log::{self, member_name};
use super::{Args, CAVEAT};
use crate::cli::failure::shown;
use crate::cli::format::Format;
use crate::cli::options::Chosen;
use crate::cli::terminal::{prose, table};
use crate::cli::{Context, Outcome};

pub fn run(args: &Args, context: &mut Context, arena: &Arena<'_>, mut fight: Fight<'_>, chosen: &Chosen) -> Outcome {
    let (scenario, law) = (arena.scenario(), arena.law().name);
    let (seed, run) = fight.seed_and_run();
    let heading = format!(
        "{}: seed {seed}{}, law {law}.\n{}\n{CAVEAT}",
        scenario.title().unwrap_or("Skirmish"),
        if run == 0 { String::new() } else { format!(", run {run}") },
        chosen.sentences()
    );
    let mut paragraphs = vec![prose(&heading), table(&roster(scenario, &fight)), log::picture(fight.track())];
    let last_round = args.stop_after.or(args.preview.then_some(0)).unwrap_or(u16::MAX);
    let (mut events, mut refused) = (Vec::new(), None);
    while fight.ending().is_none() && fight.rounds() < last_round && refused.is_none() {
        let round = fight.track().round;
        let mut lines = vec![format!("Round {round}")];
        let played = fight.play(&fight.plan(), &mut |event| {
            events.push_mut(json!(event))["round"] = round.into();
            lines.push(format!("  {}", log::sentence(scenario, &event)));
        });
        refused = played.err();
        paragraphs.extend(refused.is_none().then(|| format!("{}\n{}", lines.join("\n"), log::picture(fight.track()))));
    }
    let is_previewed = args.preview && refused.is_none() && fight.ending().is_none();
    let preview = is_previewed.then(|| fight.track().preview(&fight.plan().declarations));
    paragraphs.extend(
        refused.as_ref().map(|refused| {
            format!("Round {} is refused.\n{}", refused.round, log::refusals(scenario, &refused.refusals))
        }),
    );
    paragraphs.extend(preview.iter().flat_map(|preview| previewed(scenario, &fight, preview)));
    paragraphs.push(closing(scenario, &fight));

    if let Some(path) = &args.save {
        let mut staging = context.staging();
        args.resume.iter().for_each(|resumed| staging.allow(resumed));
        staging.add(path, Format::Named("JSON"), fight.save().to_json().as_bytes())?;
        staging.commit_durably()?;
        let advice = if fight.ending().is_none() { "; --resume continues it" } else { "" };
        paragraphs.push(format!("Wrote {}{advice}.", shown(path)));
    }
    let json = json!({
        "seed": seed, "run": run, "law": law, "mapping": chosen.json(), "title": scenario.title(), "caveat": CAVEAT,
        "events": events, "refused": refused, "preview": preview,
        "outcome": outcome(scenario, &fight, refused.is_some()),
    });
    context.terminal.result(json, || paragraphs);
    Ok((refused.is_none() && preview.is_none_or(|preview| preview.refusals.is_empty())).into())
}

fn roster(scenario: &Scenario, fight: &Fight<'_>) -> Table {
    let hp = |who| if fight.is_alive(who) { fight.hp(who).to_string() } else { "dead".to_owned() };
    let members = fight.track().members().iter().enumerate().map(|(member, state)| {
        let (mark, name) = (Scenario::letter(member).to_string(), scenario.member_name(member).to_owned());
        [mark, name, state.rate.to_string(), hp(Who::Member { member })]
    });
    let groups = fight.track().groups().iter().enumerate().map(|(group, state)| {
        let hp: Vec<String> = monsters(scenario, group).map(hp).collect();
        [format!("[{}]", group + 1), scenario.group_name(group).to_owned(), state.rate.to_string(), hp.join(", ")]
    });
    Table::new(&["", "name", "rate", "hp"], members.chain(groups))
}

fn monsters(scenario: &Scenario, group: usize) -> impl Iterator<Item = Who> {
    (0..scenario.track().groups()[group].living).map(move |monster| Who::Monster { group, monster })
}

fn previewed(scenario: &Scenario, fight: &Fight<'_>, preview: &Preview) -> [String; 4] {
    let advances = preview
        .advances
        .iter()
        .enumerate()
        .map(|(member, advance)| [member_name(scenario, member), advance.to_string()]);
    let ranks = preview.front_ranks.iter().zip(&preview.distances).enumerate().map(|(group, (rank, distance))| {
        let names: Vec<String> = rank.iter().map(|member| member_name(scenario, *member)).collect();
        [
            scenario.group_name(group).to_owned(),
            distance.to_string(),
            if names.is_empty() { "nobody".to_owned() } else { names.join(", ") },
        ]
    });
    [
        format!("Preview of round {}, without the monsters' turn:", fight.track().round),
        table(&Table::new(&["member", "advance"], advances)),
        table(&Table::new(&["group", "distance", "front rank"], ranks)),
        if preview.refusals.is_empty() {
            "It would be accepted.".to_owned()
        } else {
            format!("It would be refused.\n{}", log::refusals(scenario, &preview.refusals))
        },
    ]
}

fn closing(scenario: &Scenario, fight: &Fight<'_>) -> String {
    let result = match fight.ending() {
        None => "Stopped".to_owned(),
        Some(Ending::Victory) => "Victory".to_owned(),
        Some(Ending::Defeat) => "Defeat".to_owned(),
        Some(Ending::Escaped) => "The party escapes".to_owned(),
        Some(Ending::Pursued(gap)) => format!("The party retreats with a start of {gap} ft, and is pursued,"),
        Some(_) => "A draw at the round limit,".to_owned(),
    };
    let living = (0..fight.track().members().len()).filter(|member| fight.track().members()[*member].is_alive);
    let alive: Vec<String> = living
        .map(|member| format!("{} with {} hp", scenario.member_name(member), fight.hp(Who::Member { member })))
        .collect();
    let alive = if alive.is_empty() { "nobody".to_owned() } else { alive.join(", ") };
    prose(&format!("{result} after {}. Alive: {alive}.", plural(fight.rounds().into(), "round")))
}

fn outcome(scenario: &Scenario, fight: &Fight<'_>, is_refused: bool) -> Value {
    let track = fight.track();
    let members = track.members().iter().enumerate().map(|(member, state)| {
        let hp = fight.hp(Who::Member { member });
        json!({"name": scenario.member_name(member), "hp": hp, "alive": state.is_alive, "advance": state.advance})
    });
    let groups = track.groups().iter().enumerate().map(|(group, state)| {
        let name = scenario.group_name(group);
        let hp: Vec<i32> = monsters(scenario, group).map(|monster| fight.hp(monster)).collect();
        json!({"name": name, "hp": hp, "living": state.living, "distance": state.distance, "morale": state.morale})
    });
    json!({
        "result": fight.ending().map_or(if is_refused { "refused" } else { "stopped" }, Ending::name),
        "rounds": fight.rounds(),
        "pursuit_gap": if let Some(Ending::Pursued(gap)) = fight.ending() { Some(gap) } else { None },
        "survivors": track.members().iter().filter(|member| member.is_alive).count(),
        "members": members.collect::<Value>(),
        "groups": groups.collect::<Value>(),
    })
}
