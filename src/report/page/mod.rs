//! The whole comparison as one page.

mod html;

use html::Html;

use super::campaign::{self, Results};
use super::proof::DEMO_CAVEAT;
use super::{Table, armour, laws, plot_curves, plot_distributions, plot_surface};
use crate::analysis::{Curves, Fit, Surface, Survey, Sweep};
use crate::classic::{ArmourRules, Rules, Stance};
use crate::command_line::Figures;
use crate::cpu::Verdict;
use crate::diagnostic::{Diagnose, Wording};
use crate::game::{Fighter, Game, Unavailable, objects};
use crate::law::{Bout, CLASSIC, HYBRID, Law, Mapping, WIKI};
use crate::text::Mistake;

const TITLE: &str = "Bloodwych's armour beside other laws";
const BARE_CHAMPION: &str = "0:body=none,shield=none,gloves=none,worn_spell=none";
const HEAT_AXES: [&str; 2] = ["defender.stored_armour=0..30", "attacker.level=1..30"];

/// What a report is made from.
pub struct Page<'a> {
    pub game: &'a Game,
    pub mapping: &'a Mapping,
    /// The result of running the copy's code, or why it could not be run.
    pub verdict: Result<Verdict, Unavailable>,
    /// Who strikes each champion.
    pub attacker: Fighter,
    /// How the mapping's armour scale was fitted, if it was.
    pub fit: Option<&'a Fit>,
    /// The copy as the page's commands name it, quoted for a shell.
    pub copy_arguments: String,
    /// The flags that select the mapping in those commands, each preceded by a space.
    pub mapping_flags: String,
    pub laws: Vec<Law>,
    pub wording: Wording,
}

impl Page<'_> {
    /// Renders one HTML file, with inline SVG and pictures, no script and no external request. The page opens with the
    /// campaign's results, or with the reason why there are none.
    pub fn render(&self, campaign: &Result<Results<'_>, String>) -> Result<String, Unavailable> {
        let game = self.game;
        let rules = Rules::of(game)?;
        let mut html = Html::default();
        let laws = &self.laws;
        let bout = Bout::new(&rules, &self.attacker, &self.attacker, Stance::default());
        let survey = Survey::like(game, &bout, laws, self.mapping);
        html.element("h1", TITLE);
        html.element(
            "p",
            "Every figure here comes from this copy's own tables, and all but the win rates are exact. The command under each figure reproduces it.",
        );
        match campaign {
            Ok(results) => self.campaign(&mut html, results),
            Err(why) => html.element("p", &format!("The whole game could not be played: {why}.")),
        }
        self.identity(&mut html);
        self.portraits(&mut html);

        html.element("h2", "The champions' armour");
        html.element("p", &armour::key(game));
        html.table(&armour::table(game, &ArmourRules::of_own_code(game)?, &game.fighters()), &self.commands().armour());

        html.element("h2", "The laws, and the mapping used");
        html.definitions(laws.iter().map(|law| (&*law.name, law.describe(self.mapping))));
        let caveat = "The laws hybrid and door combine the rules of two games. Neither game has these laws.";
        html.element(
            "p",
            &format!("The mapping is: {}. The law named door always uses ideal dice. {caveat}", self.mapping),
        );
        if let Some(fit) = self.fit {
            html.element("p", &fit.to_string());
        }

        self.side_by_side(&mut html, &rules, laws, &survey);
        self.heat_map(&mut html, &rules);
        self.wiki(&mut html, &rules);
        self.icons(&mut html);
        let credit =
            "The routines' names and the wiki page are the Bloodwych-68k project's; the hybrid law is Timaert's.";
        html.element("p", &format!("Made by wych {}. {credit}", env!("CARGO_PKG_VERSION")));
        Ok(html.finish(TITLE))
    }

    fn commands(&self) -> Figures<'_> {
        Figures { copy: &self.copy_arguments, flags: &self.mapping_flags }
    }

    fn campaign(&self, html: &mut Html, results: &Results<'_>) {
        let command = self.commands().campaign();
        html.element("h2", "The whole game under each law");
        html.element("p", &introduction(results));
        html.list(results.findings());
        html.figure(&results.plot(None), &self.commands().campaign_plot());
        html.table(&results.towers(), &command);
        html.element("p", &results.key());
        html.details("The assumptions", |html| html.list(results.assumptions()));
        html.details("The party's outfits", |html| {
            html.element("p", &campaign::outfits_caption(false));
            html.table(&campaign::outfits(&results.played[0], false), &self.commands().campaign_outfits());
        });
    }

    fn identity(&self, html: &mut Html) {
        let identity = self.game.identity();
        let is_demo = self.game.executable().identity().is_demo();
        let proof = match &self.verdict {
            Ok(verdict) if !verdict.ok && self.laws.iter().any(Law::runs_code) => {
                format!("{} Below, only the figures for the law own describe this copy.", verdict.summary())
            }
            Ok(verdict) if !verdict.ok => format!("{} The figures below do not describe this copy.", verdict.summary()),
            Ok(verdict) => {
                [&[verdict.summary()], &verdict.not_checked[..], &verdict.harm.not_checked[..]].concat().join(" ")
            }
            Err(why) => format!("The code could not be run: {}.", self.wording.message(&why.diagnostic().sentence())),
        };
        let mut hashes = identity.sha256.clone();
        if self.game.is_save() {
            hashes += &format!(", with the game {}", self.game.executable().identity().sha256);
        }
        html.element("h2", "The copy");
        html.definitions([
            ("What", identity.title()),
            ("SHA-256", hashes),
            ("State", identity.state()),
            ("Proof", if is_demo { format!("{proof} {DEMO_CAVEAT}") } else { proof }),
        ]);
        let installed = armour::installed(self.game);
        if !installed.is_empty() {
            html.element("p", &installed);
        }
        html.command(&self.commands().identity_and_proof());
    }

    fn portraits(&self, html: &mut Html) {
        let game = self.game;
        let Ok(palette) = game.palette() else { return };
        let portrait = |index| Some((game.portrait(index)?.to_url(&palette), game.names().whole(index)));
        html.element("h2", "The champions");
        html.gallery("portraits", (0..game.champions().len()).filter_map(portrait), &self.commands().pictures());
    }

    fn icons(&self, html: &mut Html) {
        let game = self.game;
        let Ok(palette) = game.palette() else { return };
        let icon = |code| Some((game.icon(code)?.to_url(&palette), game.names().object_and_code(code)));
        html.element("h2", "The objects");
        html.gallery("icons", objects::ALL.skip(1).filter_map(icon), &self.commands().pictures());
    }

    fn side_by_side(&self, html: &mut Html, rules: &Rules, laws: &[Law], survey: &Survey) {
        let game = self.game;
        let commands = self.commands();
        let attacker = game.fighter_phrase(&self.attacker);
        let name = game.fighter_name(&self.attacker);
        html.element("h2", "The laws side by side");
        html.element(
            "p",
            &format!("The mean damage of one blow at each champion, and the chance of none. The attacker: {name}."),
        );
        html.table(&laws::survey_table(game, rules.armour(), survey), &commands.survey(&attacker));
        html.list(survey.disagreements(game));

        let Some((defender, comparison)) = survey.rows.first() else { return };
        let title = format!("{name} against {}", game.fighter_name(defender));
        let champion = game.fighter_phrase(defender);
        html.element("h2", "One blow in full");
        html.table(&laws::comparison_table(comparison), &commands.pair(&attacker, &champion));
        html.figure(
            &plot_distributions(comparison, &title, self.mapping),
            &commands.distributions(&attacker, &champion),
        );

        html.element("h2", "What armour buys");
        if laws.iter().any(Law::runs_code) {
            html.element(
                "p",
                "The law own is left out here, since the copy's code cannot be run with an arbitrary armour value.",
            );
        }
        let bout = Bout::new(rules, &self.attacker, defender, Stance::default());
        let plot = plot_curves(&Curves::against_armour(laws, &bout, self.mapping), &title, self.mapping);
        html.figure(&plot, &commands.armour_curves(&attacker, &champion));
    }

    fn heat_map(&self, html: &mut Html, rules: &Rules) {
        let other = laws::heat_map_law(&self.laws).unwrap_or(&HYBRID);
        let draw = || -> Result<String, Mistake> {
            let mut sweep = Sweep::new(self.game, "monster", BARE_CHAMPION)?;
            for axis in HEAT_AXES {
                sweep.vary(axis)?;
            }
            let surface = Surface::of_sweep(&sweep, [&CLASSIC, other], rules, Stance::default(), self.mapping)?;
            Ok(plot_surface(&surface, &sweep.title(), self.mapping))
        };
        let plot = draw().expect("every edition has these fields");
        html.figure(&plot, &self.commands().heat_map("monster", BARE_CHAMPION, HEAT_AXES, &other.name));
    }

    fn wiki(&self, html: &mut Html, rules: &Rules) {
        let game = self.game;
        html.element("h2", "Where the wiki page is wrong");
        html.element(
            "p",
            "The Bloodwych-68k wiki page \"Armour Mechanics\" differs from the retail executable in two places.",
        );
        html.definitions([
            (
                "Start",
                "The page takes the smaller of stored armour and an Armour spell's power, and 0 with no spell. \
                The executable takes the larger, so stored armour always counts."
                    .to_owned(),
            ),
            (
                "Rounding",
                "The page rounds half of an odd armour up when the quality's low four bits are 8 or more. \
                The executable also rounds up when those bits are 0, as in every hit where the defender won the roll."
                    .to_owned(),
            ),
        ]);
        if !WIKI.is_for(game.edition()) {
            return html.element("p", "The page does not describe the Extended Levels, so its law is left out here.");
        }
        let differing = game.fighters().into_iter().filter_map(|defender| {
            let bout = Bout::new(rules, &self.attacker, &defender, Stance::default());
            let [real, page] = [&CLASSIC, &WIKI].map(|law| law.armour(&bout, self.mapping));
            (real != page).then(|| [game.fighter_name(&defender), real.to_string(), page.to_string()])
        });
        let table = Table::new(&["champion", "the executable", "the page"], differing);
        html.element(
            "p",
            &format!("The page's first error gives {} of this copy's champions the wrong armour.", table.rows.len()),
        );
        html.table(&table, &self.commands().wiki_armour());
    }
}

/// What a reader needs to know before the campaign's findings.
fn introduction(results: &Results<'_>) -> String {
    let meanings = results.laws().map(|(_, law)| match law {
        _ if *law == CLASSIC => {
            "classic is the game as it was released, which subtracts half the armour from a blow".to_owned()
        }
        _ if *law == HYBRID => {
            "hybrid is a modern law, in which armour stops a fixed amount or a share of the blow, whichever is more"
                .to_owned()
        }
        _ => format!("{} is {}", law.name, law.describe(&results.chosen.mapping)),
    });
    format!(
        "A party of champions fights each monster that it meets on its way through the game, with the levels and equipment that it has by then. \
         It stands and fights, so a real player wins more often. A law says what armour does to a blow: {}.",
        Vec::from_iter(meanings).join("; ")
    )
}
