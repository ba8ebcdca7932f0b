use wych::api::attack::Request;

use crate::cli::input::CopyArg;
use crate::cli::options::{Engine, RangedArgs, StanceArgs, number};
use crate::cli::{Context, Outcome};

/// Resolve one blow, shot or spell, and explain each step
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wych attack demo orla monster:level=3 --rng 42\n  wych attack demo quill orla --backstab --trace\n  wych attack demo pellam:level=6 monster:level=3 --cast fireball"
)]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The FIGHTER who strikes
    attacker: String,
    /// The FIGHTER who is struck
    defender: String,
    /// The random generator's state before the blow
    #[arg(long, value_name = "N", default_value_t = Request::default().rng, value_parser = number::<u8>(0, 255))]
    rng: u8,
    /// The second random generator's state, used for a shot or a spell
    #[arg(long, value_name = "N", default_value_t = Request::default().die, value_parser = number::<u16>(0, u16::MAX.into()))]
    die: u16,
    #[command(flatten)]
    stance: StanceArgs,
    #[command(flatten)]
    ranged: RangedArgs,
    /// The engine that resolves the attack [default: native, or cpu with --trace]
    #[arg(long, value_enum)]
    engine: Option<Engine>,
    /// Print each instruction that the copy's code runs
    #[arg(long)]
    trace: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.attacker = self.attacker;
        request.defender = self.defender;
        request.rng = self.rng;
        request.die = self.die;
        request.stance = self.stance.into();
        request.throw = self.ranged.into();
        request.engine = self.engine.map(Into::into);
        request.trace = self.trace;
        Ok(context.print(copy.attack(&request)?))
    }
}
