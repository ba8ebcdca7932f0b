//! The options and jobs that messages refer to.

use std::fmt;

/// What a [`Term`] stands for, by its name in [`api`](crate::api). Front ends derive most of their wording from this.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meaning {
    /// An option that takes a value.
    Option(&'static str),
    /// An option that is on or off.
    Switch(&'static str),
    /// An option with one particular value.
    Value(&'static str, String),
    /// A job, optionally with one of its options.
    Job(&'static str, Option<Box<Meaning>>),
    /// Something else, in the library's words.
    Other(String),
}

use Meaning::{Job, Other, Switch};

fn value(option: &'static str, value: impl ToString) -> Meaning {
    Meaning::Value(option, value.to_string())
}

fn job_with(job: &'static str, option: Meaning) -> Meaning {
    Job(job, Some(Box::new(option)))
}

/// Declares each term together with its meaning.
macro_rules! terms {
    ($($name:ident $(($field:ident: $type:ty))? => $meaning:expr,)+) => {
        /// An option or job, which each front end words in its own way. Displays as its name in [`api`](crate::api).
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "`meaning` says what each one is")]
        pub enum Term {
            $($name $(($type))?,)+
            /// One of the copies in a container.
            Inside { file: String, path: String },
        }

        impl Term {
            /// The option or the job that the term stands for.
            pub fn meaning(&self) -> Meaning {
                match self {
                    $(Self::$name $(($field))? => $meaning,)+
                    Self::Inside { path, .. } => Other(path.clone()),
                }
            }
        }
    };
}

terms! {
    Against => Meaning::Option("against"),
    ArmourScale => Meaning::Option("armour_scale"),
    Blows => Meaning::Option("blows"),
    Cases => Meaning::Option("cases"),
    Cast => Meaning::Option("cast"),
    Define => Meaning::Option("define"),
    Die => Meaning::Option("die"),
    Fit => Meaning::Option("fit"),
    Fix => Meaning::Option("fix"),
    Foe => Meaning::Option("foe"),
    Floor => Meaning::Option("floor"),
    Game => Meaning::Option("game"),
    Ips => Meaning::Option("ips"),
    Law => Meaning::Option("law"),
    Laws => Meaning::Option("laws"),
    Layer => Meaning::Option("layer"),
    Levels => Meaning::Option("levels"),
    MadeFor => Meaning::Option("made_for"),
    Object => Meaning::Option("object"),
    Output => Meaning::Option("output"),
    Param => Meaning::Option("param"),
    Party => Meaning::Option("party"),
    Plot => Meaning::Option("plot"),
    Players => Meaning::Option("players"),
    Practice => Meaning::Option("practice"),
    Release => Meaning::Option("release"),
    Resume => Meaning::Option("resume"),
    Revive => Meaning::Option("revive"),
    Rng => Meaning::Option("rng"),
    Rules => Meaning::Option("rules"),
    Runs => Meaning::Option("runs"),
    Save => Meaning::Option("save"),
    Seed => Meaning::Option("seed"),
    Set => Meaning::Option("set"),
    Start => Meaning::Option("start"),
    StopAfter => Meaning::Option("stop_after"),
    Ticks => Meaning::Option("ticks"),
    Title => Meaning::Option("title"),
    Tower => Meaning::Option("tower"),
    Unfix => Meaning::Option("unfix"),
    Vary => Meaning::Option("vary"),
    Where => Meaning::Option("where"),
    OneRun => Meaning::Option("run"),

    All => Switch("all"),
    Assumptions => Switch("assumptions"),
    Backstab => Switch("backstab"),
    Csv => Switch("csv"),
    DoubleDamage => Switch("double_damage"),
    Force => Switch("force"),
    Groups => Switch("groups"),
    Guard => Switch("guard"),
    Hex => Switch("hex"),
    Legal => Switch("legal"),
    Outfits => Switch("outfits"),
    Overwrite => Switch("overwrite"),
    Preview => Switch("preview"),
    Repair => Switch("repair"),
    Shoot => Switch("shoot"),
    Stages => Switch("stages"),
    Team => Switch("team"),
    Toml => Switch("toml"),
    Trace => Switch("trace"),
    Unwrap => Switch("unwrap"),

    CpuEngine => value("engine", "cpu"),
    DiskLayer => value("layer", "disk"),
    FixBug(bug: &'static str) => value("fix", bug),
    GameLayer => value("layer", "game"),
    IdealDice => value("dice", "ideal"),
    MadeForRelease(id: &'static str) => value("made_for", id),
    Run(number: u64) => value("run", number),
    SetPortrait => value("set", "0:portrait=FILE"),

    ApplyPatch => Job("patch", None),
    Armour => Job("armour", None),
    Compare => Job("compare", None),
    CpuArmour => job_with("armour", value("engine", "cpu")),
    CpuAttack => job_with("attack", value("engine", "cpu")),
    DiffAsEdits => job_with("diff", Switch("toml")),
    Extract => Job("extract", None),
    Identify => Job("identify", None),
    Patch => Job("patch", None),
    PatchInPlace => job_with("patch", Switch("in_place")),
    SaveFight => job_with("skirmish", Meaning::Option("save")),
    ShowTracks => job_with("show", value("what", "tracks")),
    Verify => Job("verify", None),

    // A field as a sentence's subject, and as something to set.
    Field(key: &'static str) => Other((*key).to_owned()),
    Key(key: &'static str) => Other(format!("`{key}`")),
    // The part of a sentence that shows what to type. A front end with forms leaves it out.
    WhatToType(words: String) => Other(words.clone()),

    Copy => Other("the path `inside`".to_owned()),
    Json => Other("the JSON".to_owned()),
    List(table: &'static str) => Other(format!("the table `{table}`")),
}

impl fmt::Display for Meaning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(name) | Switch(name) => write!(formatter, "`{name}`"),
            Self::Value(name, value) => write!(formatter, "`{name}` {value}"),
            Job(name, None) => write!(formatter, "the job `{name}`"),
            Job(name, Some(option)) => write!(formatter, "the job `{name}` with {option}"),
            Other(words) => formatter.write_str(words),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.meaning().fmt(formatter)
    }
}
