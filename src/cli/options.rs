//! Flags that several commands share.

use std::path::PathBuf;

use wych::api::{EngineKind, MappingRequest, ThrowRequest};
use wych::classic::Stance;
use wych::diagnostic::Diagnostic;
use wych::edit::Layer;
use wych::law::{DiceKind, LAWS};
use wych::text::{Mistake, number_in};

use super::Context;

/// The help of `--armour-scale`, for a command that has no match-ups to fit a scale over.
pub const SCALE_WITHOUT_FIT: &str = "Modern armour points per classic point, as an exact decimal [default: 1]";

/// A parser for a decimal, `0x1D` or `$1D` number from `least` to `most`.
pub fn number<T: TryFrom<i64>>(least: i64, most: i64) -> impl Fn(&str) -> Result<T, Mistake> + Clone {
    move |text| {
        let value = number_in(text, least..=most, "the value")?;
        Ok(T::try_from(value).ok().expect("the option's type holds its range"))
    }
}

/// A parser for a seed. `i64::MAX` is excluded, since numbers too large to parse are read as that value.
pub fn seed() -> impl Fn(&str) -> Result<u64, Mistake> + Clone {
    number(0, i64::MAX - 1)
}

pub fn law_names() -> String {
    LAWS.iter().map(|law| &*law.name).collect::<Vec<_>>().join(", ") + ", own and those that you define"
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

impl From<StanceArgs> for Stance {
    fn from(StanceArgs { backstab, guard, double_damage }: StanceArgs) -> Self {
        Self { backstab, guard, double_damage }
    }
}

#[derive(clap::Args)]
pub struct RangedArgs {
    /// The attacker shoots its bow instead of striking
    #[arg(long)]
    shoot: bool,
    /// The attacker casts this spell instead of striking, such as missile, fireball or disrupt
    #[arg(long, value_name = "SPELL")]
    cast: Option<String>,
    /// With --cast: how many times the caster has cast that spell before [default: from the save, or 0]
    #[arg(long, value_name = "N", value_parser = number::<u8>(0, 255))]
    practice: Option<u8>,
}

impl From<RangedArgs> for ThrowRequest {
    fn from(args: RangedArgs) -> Self {
        let mut request = Self::default();
        request.shoot = args.shoot;
        request.cast = args.cast;
        request.practice = args.practice;
        request
    }
}

#[derive(clap::Args)]
pub struct LawsArg {
    #[arg(long, alias = "law", value_name = "LAW,…", value_delimiter = ',')]
    #[arg(help = format!("The laws to compare, from {} [default: all that apply, including own for a mod]", law_names()))]
    pub laws: Vec<String>,
}

#[derive(clap::Args)]
pub struct MappingArgs {
    /// The dice for classic rolls: lfsr is the game's generator, ideal is independent random bytes [default: lfsr]
    #[arg(long, value_name = "lfsr|ideal")]
    dice: Option<DiceKind>,
    /// Modern armour points per classic point: an exact decimal, or `fit` to come closest to classic [default: 1]
    #[arg(long, alias = "armor-scale", value_name = "SCALE", allow_negative_numbers = true)]
    armour_scale: Option<String>,
    /// Define a law, as a formula using raw, armour, quality, whole numbers, + - * /, brackets, min and max
    #[arg(long, value_name = "'NAME = FORMULA'")]
    define: Vec<String>,
    /// The value of a parameter, which is any other name in a formula
    #[arg(long, value_name = "NAME=N", value_delimiter = ',')]
    param: Vec<String>,
    /// A TOML file that defines laws, or overrides the law `door`
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

impl MappingArgs {
    pub fn read(self, context: &mut Context) -> Result<MappingRequest, Diagnostic> {
        let mut mapping = MappingRequest::default();
        mapping.dice = self.dice;
        mapping.armour_scale = self.armour_scale;
        mapping.define = self.define;
        mapping.param = self.param;
        mapping.rules = context.read_if_given(self.rules.as_deref())?;
        Ok(mapping)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Engine {
    /// wych's own rules, with the copy's tables
    Native,
    /// The copy's own 68000 code
    Cpu,
}

impl From<Engine> for EngineKind {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Native => Self::Native,
            Engine::Cpu => Self::Cpu,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LayerName {
    /// The executable or save
    Game,
    /// The whole disk that holds it
    Disk,
}

impl From<LayerName> for Layer {
    fn from(layer: LayerName) -> Self {
        match layer {
            LayerName::Game => Self::Game,
            LayerName::Disk => Self::Disk,
        }
    }
}
