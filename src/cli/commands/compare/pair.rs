//! `compare` on one attacker and one defender.

use serde_json::{Value, json};
use wych::analysis::{Comparison, Curves, Finding, Fraction, kill_chances, percent};
use wych::classic::starting_hit_points;
use wych::law::Bout;
use wych::report::{Table, plot_curves, plot_distributions};

use super::{Args, PlotKind, Setting, exact};
use crate::cli::terminal::{prose, table};
use crate::cli::{Answer, Context, Failure, Outcome};

const DEFAULT_BLOWS: u16 = 10;

/// The defender's hit points, and each law's chance to kill within 1, 2, … blows.
type Kills = (u16, Vec<Vec<Fraction>>);

pub fn run(args: &Args, context: &mut Context, setting: &Setting, bout: &Bout<'_>) -> Outcome {
    let (game, mapping) = (&setting.copy.game, &setting.chosen.mapping);
    let comparison = Comparison::new(&setting.laws, bout, mapping);
    let kills = match kills(setting, bout, args.blows.unwrap_or(DEFAULT_BLOWS)) {
        Err(why) if args.blows.is_some() => return Err(Failure::new("--blows", why)),
        kills => kills,
    };
    let title = format!(
        "{} against {}{}",
        game.fighter_name(bout.attacker),
        game.fighter_name(bout.defender),
        setting.circumstances()
    );
    args.write_plot(context, || {
        Ok(match args.plot_kind {
            Some(PlotKind::Armour) => {
                plot_curves(&Curves::against_armour(&setting.laws, bout, mapping), &title, mapping)
            }
            _ => plot_distributions(&comparison, &title, mapping),
        })
    })?;

    let distances: Vec<_> =
        comparison.pairs().map(|(a, b)| ([a.law.name, b.law.name], a.distribution.distance(&b.distribution))).collect();
    let mut json = setting.json();
    json["defender"] = game.fighter_phrase(bout.defender).into();
    json["defender_hp"] = json!(kills.as_ref().ok().map(|(hp, _)| hp));
    json["laws"] = exact::laws(&comparison, mapping);
    for (law, chances) in setting.laws.iter().zip(kills.iter().flat_map(|(_, laws)| laws)) {
        json["laws"][law.name]["kill_within"] = chances.iter().map(exact::fraction).collect();
    }
    let distance = |(laws, distance): &(_, Fraction)| json!({"laws": laws, "distance": distance.to_f64(), "exact": distance.to_string()});
    json["distances"] = distances.iter().map(distance).collect::<Value>();

    context.terminal.result(json, || {
        let mut paragraphs =
            vec![format!("{title}: the exact damage of one blow."), table(&Table::comparison(&comparison))];
        paragraphs.extend(comparison.findings.iter().filter_map(auto_resolve));
        paragraphs.push(kills.map_or_else(
            |why| prose(&format!("No chance to kill is given: {why}.")),
            |kills| kill_table(&comparison, &kills),
        ));
        if !distances.is_empty() {
            let rows = distances.iter().map(|(laws, distance)| [laws.join(", "), percent(distance.to_f64())]);
            let heading = "Total variation distance: the most by which two laws differ on the chance of anything.";
            paragraphs.push(format!("{heading}\n{}", table(&Table::new(&["laws", "distance"], rows))));
        }
        paragraphs.extend(setting.key());
        paragraphs
    });
    Ok(Answer::Yes)
}

fn kills(setting: &Setting, bout: &Bout<'_>, blows: u16) -> Result<Kills, String> {
    let unknown =
        |_| "this copy does not give a monster's hit points; add them, as in monster:level=5,hp=300".to_owned();
    let hp = starting_hit_points(&setting.copy.game, bout.defender).map_err(unknown)?;
    let chances = setting.laws.iter().map(|law| kill_chances(law, bout, &setting.chosen.mapping, hp, blows));
    Ok((hp, chances.collect::<Result<_, _>>().map_err(|mistake| mistake.to_string())?))
}

fn kill_table(comparison: &Comparison, (hp, laws): &Kills) -> String {
    let most = laws.first().map_or(1, Vec::len);
    let mut shown: Vec<usize> = (1..=10).map(|tenth| (most * tenth).div_ceil(10)).collect();
    shown.dedup();
    let headings: Vec<String> = std::iter::once("blows".to_owned()).chain(shown.iter().map(usize::to_string)).collect();
    let rows = comparison.findings.iter().zip(laws).map(|(finding, chances)| {
        std::iter::once(finding.law.name.to_owned())
            .chain(shown.iter().map(|blows| percent(chances[blows - 1].to_f64())))
    });
    let heading =
        format!("The chance to kill from {hp} hit points, by each law's own death rule, taking blows as independent.");
    format!("{heading}\n{}", table(&Table::new(&headings, rows)))
}

fn auto_resolve(finding: &Finding) -> Option<String> {
    let estimate = finding.auto_resolve.as_ref()?;
    Some(prose(&format!(
        "Under {} the strike is {}, {:?}. The auto-resolve credits {:.3} a blow, where the exact mean is {:.3}: \
         it misses the threshold and worn pieces ({:+.3}) and crits ({:+.3}).",
        finding.law.name,
        estimate.strike,
        estimate.damage_type,
        estimate.credited,
        finding.summary.mean,
        estimate.mean_without_crits - estimate.credited,
        finding.summary.mean - estimate.mean_without_crits,
    )))
}
