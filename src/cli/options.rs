//! Flags that several commands share.

use std::path::PathBuf;

use serde_json::{Value, json};
use wych::analysis::{Fit, Fitting};
use wych::classic::Stance;
use wych::game::Game;
use wych::law::{DOOR, DiceKind, DoorRules, LAWS, Law, Mapping};
use wych::text::{Mistake, number_in};

use super::copy::Opened;
use super::failure::{Blame, shown};
use super::terminal::shell_word;
use super::{Context, Failure};

/// Who strikes each champion where no attacker is named: strong enough to wound through stock armour.
pub const DEFAULT_ATTACKER: &str = "monster:level=5";

/// A parser for a decimal, `0x1D` or `$1D` number from `least` to `most`.
pub fn number<T: TryFrom<i64>>(least: i64, most: i64) -> impl Fn(&str) -> Result<T, Mistake> + Clone {
    move |text| {
        let value = number_in(text, least..=most, "the value")?;
        T::try_from(value).map_err(|_| Mistake::new("the value is too large", "give a smaller one"))
    }
}

/// The largest number is left out, since it stands for any that is too large to read.
pub fn seed() -> impl Fn(&str) -> Result<u64, Mistake> + Clone {
    number(0, i64::MAX - 1)
}

pub fn law_names() -> String {
    LAWS.iter().map(|law| law.name).collect::<Vec<_>>().join(", ")
}

#[derive(clap::Args)]
pub struct StanceArgs {
    /// The attacker strikes from behind
    #[arg(long)]
    backstab: bool,
    /// The defender is defending
    #[arg(long)]
    guard: bool,
    /// Set the Extended Levels' double-damage flag
    #[arg(long)]
    double_damage: bool,
}

impl StanceArgs {
    pub fn resolve(&self, copy: &Opened) -> Result<Stance, Failure> {
        if self.double_damage && !copy.rules()?.has_double_damage() {
            return Err(Failure::new(
                &copy.name,
                "only the Extended Levels have double damage; leave out --double-damage",
            ));
        }
        Ok(Stance { backstab: self.backstab, guard: self.guard, double_damage: self.double_damage })
    }
}

#[derive(clap::Args)]
pub struct LawsArg {
    #[arg(long, alias = "law", value_name = "LAW,…", value_delimiter = ',')]
    #[arg(help = format!("The laws to compare, from {} [default: all that the game has]", law_names()))]
    laws: Vec<String>,
}

impl LawsArg {
    pub fn resolve(&self, game: &Game) -> Result<Vec<&'static Law>, Failure> {
        laws(&self.laws, game).blame("--laws")
    }
}

/// No names, or `all`, mean every law.
pub fn laws(names: &[String], game: &Game) -> Result<Vec<&'static Law>, Mistake> {
    if names.iter().all(|name| name.eq_ignore_ascii_case("all")) {
        return Ok(Law::all(game.edition()));
    }
    let mut laws = Vec::new();
    for name in names {
        let law = Law::named(name, game.edition())?;
        laws.extend((!laws.contains(&law)).then_some(law));
    }
    Ok(laws)
}

#[derive(clap::Args)]
pub struct MappingArgs {
    /// The dice of the classic rolls: lfsr is the game's generator, ideal is independent bytes [default: lfsr]
    #[arg(long, value_name = "lfsr|ideal")]
    pub dice: Option<DiceKind>,
    /// Modern armour points for each classic one: an exact decimal, or `fit` to come closest to classic [default: 1]
    #[arg(long, alias = "armor-scale", value_name = "SCALE", allow_negative_numbers = true)]
    pub armour_scale: Option<String>,
    /// A TOML file that overrides the law door
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

/// A mapping, and how it was arrived at.
pub struct Chosen {
    pub mapping: Mapping,
    pub fit: Option<Fit>,
    rules: Option<String>,
}

impl MappingArgs {
    /// `matchups` gives those over which a scale is fitted, if that is asked for.
    pub fn resolve(
        &self,
        context: &mut Context,
        game: &Game,
        laws: &[&Law],
        matchups: impl FnOnce(&mut Fitting) -> Result<(), Mistake>,
    ) -> Result<Chosen, Failure> {
        let (mut mapping, mut fit) = (Mapping::default(), None);
        mapping.dice = self.dice.unwrap_or_default();
        if let Some(path) = &self.rules {
            mapping.door = context.parse_file(path, |text| DoorRules::parse(text, game))?;
            if !laws.contains(&&DOOR) {
                context.terminal.warn("--rules", "it changes only the law door, which is not among the laws here");
            }
        }
        match self.armour_scale.as_deref() {
            None => {}
            Some(text) if text.eq_ignore_ascii_case("fit") => {
                let mut fitting = Fitting::new(mapping.dice);
                matchups(&mut fitting).blame("--armour-scale")?;
                mapping.armour_scale = fit.insert(fitting.finish()).scale;
            }
            Some(text) => mapping.armour_scale = text.parse().blame("--armour-scale")?,
        }
        // The output must not name dice that none of its laws rolls.
        if laws.iter().all(|law| law.dice(&mapping) == DiceKind::Ideal) {
            mapping.dice = DiceKind::Ideal;
        }
        Ok(Chosen { mapping, fit, rules: self.rules.as_deref().map(shown) })
    }
}

impl Chosen {
    pub fn json(&self) -> Value {
        json!({"dice": self.mapping.dice, "armour_scale": self.mapping.armour_scale, "rules": self.rules, "fit": self.fit})
    }

    pub fn sentences(&self) -> String {
        let fit = self.fit.map(|fit| format!("\n{fit}")).unwrap_or_default();
        format!("Mapping: {}.{fit}", self.mapping)
    }

    /// The flags that give the same mapping, each after a space.
    pub fn flags(&self) -> String {
        let Mapping { dice, armour_scale, .. } = &self.mapping;
        let flags = [
            (*dice != DiceKind::default()).then(|| format!(" --dice {}", dice.name())),
            (*armour_scale != Default::default()).then(|| format!(" --armour-scale {armour_scale}")),
            self.rules.as_ref().map(|path| format!(" --rules {}", shell_word(path))),
        ];
        flags.into_iter().flatten().collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EngineKind {
    /// wych's own rules, with the copy's tables
    Native,
    /// The copy's own 68000 code
    Cpu,
}

impl Context {
    pub fn open_for(&mut self, engine: EngineKind, argument: &std::path::Path) -> Result<Opened, Failure> {
        if engine == EngineKind::Cpu { self.open(argument) } else { self.open_for_native_rules(argument) }
    }
}
