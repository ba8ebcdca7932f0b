// Generated from the Rust types by `npm run types`. Do not edit.

export type Calls = {
  purpose: { request: NamedBytes; result: Purpose };
  look: { request: NamedBytes; result: Array<Found> };
  open: { request: Opening; result: Found };
  edit: { request: StepRequest; result: Array<string> };
  rewind: { request: number; result: null };
  overview: { request: null; result: Overview };
  review: { request: null; result: Review };
  sheet: { request: number; result: Sheet };
  candidates: { request: Slot; result: Array<Candidate> };
  equipment: { request: null; result: Array<Pieces> };
  floor: { request: Storey; result: Board };
  occupants: { request: Cell; result: Array<Occupant> };
  compare: { request: CompareRequest; result: Comparison };
  attack: { request: AttackRequest; result: number | null };
  prove: { request: null; result: number };
  fight: { request: FightRequest; result: null };
  campaign: { request: CampaignCall; result: null };
  download: { request: Wanted; result: null };
};

/**
 * A champion's armour, term by term: the best of `stored`, `spell` and `body`, plus `gloves` and `shield`.
 */
export type Armour = {
/**
 * The record's own armour.
 */
stored: number,
/**
 * What a worn Armour spell offers.
 */
spell: number | null,
/**
 * What the body slot offers.
 */
body: number | null,
/**
 * What the gloves add.
 */
gloves: number | null,
/**
 * What the shield adds.
 */
shield: number | null, };

/**
 * Which blow to resolve.
 */
export type AttackRequest = {
/**
 * The fighter who strikes.
 */
attacker: string,
/**
 * The fighter who is struck.
 */
defender: string,
/**
 * The generator's state before the blow. By default it is the one in which the game starts.
 */
rng: number,
/**
 * The second generator's, which only spells and the choice of a victim use.
 */
die: number,
/**
 * The flags of the blow.
 */
stance: Stance,
/**
 * A shot or a spell in its place.
 */
throw: ThrowRequest,
/**
 * What resolves it. By default that is the native rules, or for a trace the copy's code.
 */
engine?: EngineKind,
/**
 * Whether to give each instruction that the copy's code runs.
 */
trace: boolean, };

/**
 * The copy that a campaign is held against.
 */
export type Beside = "original" | { "other": NamedBytes };

/**
 * One part of a paragraph. A front end must be able to show every kind, so none can be added unnoticed.
 */
export type Block = { "lines": string } | { "prose": string } | { "table": Table } | { "hex": Array<HexRow> } | { "legend": Array<LegendLine> };

/**
 * One floor, drawn.
 */
export type Board = {
/**
 * The cells as SVG, with no margin.
 */
svg: string,
/**
 * What each cell is and holds, in words; by y, then by x.
 */
cells: Array<Array<string>>,
/**
 * What its symbols mean.
 */
legend: Array<Key>,
/**
 * Its party, monsters, champions and equipment.
 */
spots: Array<Spot>, };

/**
 * One bug of the game.
 */
export type Bug = {
/**
 * Its heading in `docs/quirks.md`.
 */
name: string,
/**
 * What holds once it is mended.
 */
effect: string,
/**
 * Whether it is.
 */
is_mended: boolean, };

/**
 * A campaign, and the copy whose own is played beside it.
 */
export type CampaignCall = { request: CampaignRequest, beside: Beside | null, };

/**
 * Which campaign to play.
 */
export type CampaignRequest = {
/**
 * Up to four champions as they set out, leader first. By default, a save's party or the game's quick start.
 */
party: Array<string>,
/**
 * The party's level in each tower, or one for all. By default, experience decides.
 */
levels: Array<number>,
/**
 * The laws' names. None, or `all`, means every law that keeps the game's blow.
 */
laws: Array<string>,
/**
 * How the game's numbers are fed to them.
 */
mapping: MappingRequest,
/**
 * The fights against each group under each law; [`DEFAULT_RUNS`] by default.
 */
runs?: number,
/**
 * Chooses the generators' states; [`DEFAULT_SEED`](super::skirmish::DEFAULT_SEED) by default.
 */
seed?: number,
/**
 * Whether the text lists each group too. The result always does.
 */
groups: boolean,
/**
 * Also draw it, as the answer's one file.
 */
plot: boolean, };

/**
 * One object that a slot could hold.
 */
export type Candidate = {
/**
 * Its code; 0 is none.
 */
code: number,
/**
 * The champion with it.
 */
standing: Standing | null,
/**
 * The problems that it would have or bring in. With an error, the game would refuse it.
 */
problems: Array<Problem>,
/**
 * What else to know of it.
 */
note: string | null, };

/**
 * One cell of a floor.
 */
export type Cell = {
/**
 * Its column.
 */
x: number,
/**
 * Its row.
 */
y: number,
/**
 * Its tower's id.
 */
tower: string,
/**
 * Its number, from 0.
 */
floor: number, };

/**
 * An exact probability.
 */
export type Chance = {
/**
 * Its numerator.
 */
weight: Weight,
/**
 * Its denominator.
 */
total: Weight,
/**
 * Its value, which is 0 or 1 only if the fraction is.
 */
chance: number, };

/**
 * One value of a list.
 */
export type Choice = {
/**
 * As an edit gives it.
 */
value: string,
/**
 * As people read it.
 */
label: string, };

/**
 * What kind of thing happened. Programs go by this, since the sentences may be reworded.
 */
export type Code = "syntax" | "unknown_name" | "ambiguous" | "out_of_range" | "duplicate" | "missing" | "conflict" | "past_limit" | "wrong_kind" | "unknown_format" | "damaged" | "irregular" | "packed" | "not_bloodwych" | "wrong_release" | "needs_game" | "wrong_game" | "not_in_copy" | "not_established" | "wrong_source" | "layer" | "changed_code" | "edit_not_as_written" | "edit_outcome" | "edit_problem" | "no_room" | "partial" | "fitted_scale" | "file" | "other";

/**
 * Which blow to compare.
 */
export type CompareRequest = {
/**
 * The fighter who strikes; [`DEFAULT_ATTACKER`] by default.
 */
attacker?: string,
/**
 * The fighter who is struck. Without one, each champion is.
 */
defender?: string,
/**
 * The laws' names. None, or `all`, means every law that the game has, the user's, and `own` in a mod.
 */
laws: Array<string>,
/**
 * How the game's numbers are fed to them.
 */
mapping: MappingRequest,
/**
 * The flags of the blow.
 */
stance: Stance,
/**
 * A shot or a spell in its place.
 */
throw: ThrowRequest,
/**
 * With a defender: give the chance to kill within up to this many blows; [`DEFAULT_BLOWS`] by default.
 */
blows?: number,
/**
 * With a defender: also give each law's mean at every armour, as the plot of that shows it.
 */
by_armour: boolean,
/**
 * Also draw it, as the answer's one file. Without a defender, either kind shows each champion's means.
 */
plot?: PlotKind, };

/**
 * The laws on one pair of fighters.
 */
export type Comparison = {
/**
 * The names of the laws that the user has defined.
 */
defined: Array<string>,
/**
 * The defender, as a request would name it.
 */
defender: string,
/**
 * Its hit points, if chances to kill are given.
 */
defender_hp: number | null,
/**
 * Each law's figures, by its name.
 */
laws: { [key in string]: LawFigures },
/**
 * One for each pair of laws.
 */
distances: Array<Distance>, };

/**
 * Where the three random bytes of a classic blow come from.
 */
export type DiceKind = "lfsr" | "ideal";

/**
 * The most by which two laws differ on the chance of anything.
 */
export type Distance = {
/**
 * Their names.
 */
laws: [string, string],
/**
 * The total variation distance.
 */
distance: number,
/**
 * The same, exactly.
 */
exact: Fraction, };

/**
 * Paragraphs, each of one or more blocks that stand directly above each other.
 */
export type Document = { paragraphs: Array<Array<Block>>, };

/**
 * A file for the page to offer.
 */
export type Download = { name: string, bytes: Uint8Array<ArrayBuffer>, };

/**
 * One edit of a copy.
 */
export type Edit = { "set": string } | { "file": NamedBytes } | { "picture": NamedBytes } | { "revive": string } | "repair" | { "folder": Folder } | { "rules": RuleEdit } | { "row": RowEdit } | { "files": Array<NamedBytes> };

/**
 * What resolves a blow or an armour.
 */
export type EngineKind = "native" | "cpu";

/**
 * A piece of one line of a file, cut to a readable length and safe to print.
 */
export type Excerpt = {
/**
 * The line's number, from 1.
 */
line: number,
/**
 * The column at which the fault starts, from 1.
 */
column: number,
/**
 * The text before the fault.
 */
before: string,
/**
 * The text at fault.
 */
within: string,
/**
 * The text after it.
 */
after: string, };

/**
 * Which fight to play.
 */
export type FightRequest = {
/**
 * Up to four champions, leader first; the first two stand in front. By default, a save's party or the quick start.
 */
party: Array<string>,
/**
 * Up to four monsters; several are a team. Each may have a `type`, of which 1, 3 and 4 cast.
 */
foe: Array<string>,
/**
 * Whether the one foe, which is a tower's, brings its whole team.
 */
team: boolean,
/**
 * Whether the party defends. Otherwise it attacks.
 */
defend: boolean,
/**
 * The first generator's state; by default, the one in which the game starts.
 */
rng?: number,
/**
 * The same for the second.
 */
die?: number,
/**
 * After this many ticks, nobody has won; [`DEFAULT_TICKS`] by default.
 */
ticks?: number,
/**
 * One law; with `runs`, several or `all`. By default it is the user's, or what the copy's code does.
 */
law: Array<string>,
/**
 * How the game's numbers are fed to them.
 */
mapping: MappingRequest,
/**
 * What runs the ticks.
 */
engine: EngineKind,
/**
 * Play this many under each law, from sampled states of the generators, and give rates in place of a log.
 */
runs?: number,
/**
 * Chooses those states; [`DEFAULT_SEED`](super::skirmish::DEFAULT_SEED) by default.
 */
seed?: number, };

/**
 * One problem.
 */
export type Finding = {
/**
 * What is wrong.
 */
problem: Problem,
/**
 * Where it can be mended, if a form has it.
 */
place: Place | null, };

/**
 * The files in a folder, at any depth. Raw blocks count in the folder itself, and in the folders that an extraction has.
 *
 * The blocks are applied. A file that looks like a tower's block and is not applied is an error. Any other is named in
 * a note.
 */
export type Folder = {
/**
 * What messages call it.
 */
name: string,
/**
 * Each is named by its path in the folder.
 */
files: Array<NamedBytes>, };

/**
 * The fields of one champion, piece of equipment, monster or item.
 */
export type Form = {
/**
 * The keys that say which row it is.
 */
row: RowEdit,
/**
 * Its fields.
 */
inputs: Array<Input>,
/**
 * What the checks find in the row, other than in those.
 */
problems: Array<Problem>, };

/**
 * What a copy is.
 */
export type Found = {
/**
 * Its file's name.
 */
name: string,
/**
 * Its path in that file.
 */
inside: string | null, title: string, is_save: boolean, needs_game: boolean,
/**
 * What a patch makes of it: `ADF`, `executable`, `save` and so on.
 */
patched_as: string, };

/**
 * A fraction that is not negative. It is reduced only when it is displayed.
 */
export type Fraction = string;

/**
 * One row of a hex view.
 */
export type HexRow = {
/**
 * The offset and address of its first byte.
 */
place: string,
/**
 * How many bytes a full row has.
 */
width: number,
/**
 * Its bytes.
 */
bytes: Array<number>,
/**
 * The number of each byte's field.
 */
fields: Array<number>, };

/**
 * One field.
 */
export type Input = {
/**
 * Its key in an edit.
 */
key: string,
/**
 * Its value, as an edit would give it.
 */
value: string,
/**
 * What it takes.
 */
takes: Takes,
/**
 * Why it cannot be set in this copy, if it cannot.
 */
why_fixed: string | null,
/**
 * What the checks find in it.
 */
problems: Array<Problem>, };

/**
 * The rules that wych has installed in a copy.
 */
export type InstalledRules = {
/**
 * The law's name; `classic` if none is installed.
 */
law: string,
/**
 * Its formula.
 */
formula: string | null,
/**
 * Its armour scale.
 */
armour_scale: Scale | null,
/**
 * The body armour and gloves whose armour is not stock.
 */
armour: Array<PieceArmour>,
/**
 * The formula of a monster's armour, if it is not the stock one.
 */
monster_armour: string | null,
/**
 * The bugs that are mended, by their headings in `docs/quirks.md`.
 */
fixes: Array<string>,
/**
 * How many bytes of the spare range they take.
 */
bytes_used: number,
/**
 * How many it has left.
 */
bytes_free: number, };

/**
 * One symbol of a plan.
 */
export type Key = {
/**
 * What it stands for.
 */
title: string,
/**
 * The symbol.
 */
svg: string, };

/**
 * One blow's damage under one law.
 */
export type LawFigures = {
/**
 * The sum of the weights.
 */
total: Weight,
/**
 * Each damage and its weight, in ascending order.
 */
weights: Array<[number, Weight]>,
/**
 * The mean.
 */
mean: number,
/**
 * The mean, exactly.
 */
exact_mean: Fraction,
/**
 * The standard deviation.
 */
sd: number,
/**
 * The chance of no damage.
 */
no_damage: number,
/**
 * The least damage.
 */
min: number,
/**
 * The most damage.
 */
max: number,
/**
 * By `p5` to `p95`: the least damage that this share of blows does not exceed.
 */
quantiles: { [key in string]: number },
/**
 * The armour that the law gives the defender.
 */
armour: number,
/**
 * One sentence that states the law.
 */
description: string,
/**
 * The chance to kill within 1, 2, … blows.
 */
kill_within?: Array<Chance>,
/**
 * The mean against a classic armour of 0, 1, …, if that was asked for. A law that runs the copy's code has none.
 */
by_armour?: Array<Mean>, };

/**
 * What a binary patch's offsets count from.
 */
export type Layer = "game" | "disk";

/**
 * One line of a hex view's legend.
 */
export type LegendLine = {
/**
 * The number of its field; `None` for the heading.
 */
field: number | null,
/**
 * The part in the field's colour, padded to the same width on every line.
 */
label: string,
/**
 * The rest of the line.
 */
detail: string, };

/**
 * How serious a diagnostic is.
 */
export type Level = "error" | "warning" | "note";

/**
 * How the game's numbers are to be fed to the laws.
 */
export type MappingRequest = {
/**
 * The dice of the game's rolls; its own generator by default.
 */
dice?: DiceKind,
/**
 * Modern armour points for each classic one: an exact decimal, or `fit` to come closest to `classic`.
 */
armour_scale?: string,
/**
 * A TOML file that defines laws, or overrides the law `door`.
 */
rules?: NamedBytes,
/**
 * Laws of the user's own, each as `NAME = FORMULA`.
 */
define: Array<string>, };

/**
 * An exact mean.
 */
export type Mean = {
/**
 * Its value.
 */
mean: number,
/**
 * The same, exactly.
 */
exact: Fraction, };

/**
 * Text that may refer to options and jobs. It displays and serialises in the library's own words.
 */
export type Message = string;

/**
 * A file that a user gave.
 */
export type NamedBytes = {
/**
 * What messages call it.
 */
name: string,
/**
 * Its contents. In JSON, an array of numbers, or a string for a file of text.
 */
bytes: Uint8Array, };

/**
 * A diagnostic, in the page's words.
 */
export type Notice = {
/**
 * The controls that it is about, so that it can stand beside them.
 */
about: Array<Term>,
/**
 * Those that its help speaks of, so that they can be offered.
 */
offers: Array<Term>,
/**
 * How serious it is.
 */
level: Level,
/**
 * What kind of thing happened, for programs.
 */
code: Code,
/**
 * The file or the option that it is about.
 */
source: Message | null,
/**
 * The bytes of the source's text that are at fault.
 */
span: { start: number, end: number, } | null,
/**
 * The line of a file that holds the span.
 */
excerpt: Excerpt | null,
/**
 * What is wrong.
 */
cause: Message,
/**
 * What to do about it.
 */
help: Message | null, };

/**
 * One object.
 */
export type Object = {
/**
 * Its code; 0 is none.
 */
code: number,
/**
 * Its name, with its code where that alone tells it from another.
 */
name: string,
/**
 * A `data:` URL of a PNG, at its own size.
 */
icon: string | null, };

/**
 * A monster or an item.
 */
export type Occupant = {
/**
 * What it is, in words.
 */
title: string,
/**
 * Its fields, but for its place. An edit that adds `remove` as `true` removes it.
 */
form: Form,
/**
 * Whether an edit can give it another `floor`, `x` and `y`. A team moves with its leader.
 */
can_move: boolean,
/**
 * For a monster, the fighter that names it.
 */
fighter: string | null, };

/**
 * A copy, and the game that a save belongs to.
 */
export type Opening = { source: Source, game: Source | null, };

/**
 * What came of a call.
 */
export type Outcome<T> = { "done": Reply<T> } | { "refused": Array<Notice> };

/**
 * A copy at a glance.
 */
export type Overview = {
/**
 * Whether it is a save.
 */
is_save: boolean,
/**
 * Where a save's players are, in a sentence for each.
 */
players: Array<string>,
/**
 * Whether it is a save with something that [`Edit::Repair`](crate::api::Edit::Repair) mends.
 */
needs_repair: boolean,
/**
 * All sixteen. A save's party comes first, in its order.
 */
champions: Array<Person>,
/**
 * By code.
 */
objects: Array<Object>,
/**
 * The names of the spells.
 */
spells: Array<string>,
/**
 * None if the file does not hold them.
 */
towers: Array<TowerSummary>,
/**
 * The rules that are installed, in it or in a save's game.
 */
rules: InstalledRules | null,
/**
 * The bugs that can be mended.
 */
bugs: Array<Bug>,
/**
 * Why no law or fix can be installed in it, if none can.
 */
why_rules_are_fixed: string | null, };

/**
 * One champion.
 */
export type Person = {
/**
 * From 0 to 15.
 */
index: number,
/**
 * The first name.
 */
name: string,
/**
 * Both names.
 */
whole_name: string,
/**
 * `None` where it depends on tables that are not at hand.
 */
profession: Profession | null,
/**
 * Its level.
 */
level: number,
/**
 * A `data:` URL of a PNG, at its own size.
 */
portrait: string | null,
/**
 * In a save, the player whose party has it, from 1.
 */
player: number | null,
/**
 * Whether [`Edit::Revive`](crate::api::Edit::Revive) would raise it.
 */
is_dead: boolean, };

/**
 * One weapon, or one thing to wear.
 */
export type Piece = {
/**
 * Its object code.
 */
code: number,
/**
 * Its name and its numbers.
 */
form: Form,
/**
 * Each place that has one.
 */
found: Array<Sighting>, };

/**
 * A body armour or a pair of gloves.
 */
export type PieceArmour = {
/**
 * Its object code.
 */
code: number,
/**
 * Its name.
 */
name: string,
/**
 * Its armour in this copy.
 */
armour: number,
/**
 * Its armour in the release.
 */
stock: number, };

/**
 * One table.
 */
export type Pieces = {
/**
 * Its name, such as `weapons`.
 */
name: string,
/**
 * Its rows.
 */
rows: Array<Piece>,
/**
 * Why this copy has none, if so.
 */
why_missing: string | null, };

/**
 * Where something can be looked at and edited.
 */
export type Place = { "champion": number } | { "cell": Cell };

/**
 * What a plot of one pair shows.
 */
export type PlotKind = "distributions" | "armour";

/**
 * One thing wrong with a champion, an object, a tower, or a monster or an item in one.
 */
export type Problem = {
/**
 * How bad it is.
 */
severity: Severity,
/**
 * Which check found it, as a fixed word for programs.
 */
rule: string,
/**
 * What it is found in: `champions`, `objects`, `towers`, `monsters` or `items`.
 */
table: string,
/**
 * The id of its tower, if it is in one.
 */
tower?: string,
/**
 * The champion's index, the object's code, the tower's number, or the slot in that tower, up to 255.
 */
index: number,
/**
 * The name of what it is found in; for an edit that has no room, that of the edit.
 */
champion: string,
/**
 * The field at fault.
 */
field: string,
/**
 * The field's value.
 */
value: number,
/**
 * What is wrong.
 */
reason: string,
/**
 * What to do.
 */
fix: string,
/**
 * Whether the edits brought it in.
 */
is_new: boolean, };

/**
 * What a download holds.
 */
export type Product = "patched" | "unwrapped" | "bps" | "ips" | "toml" | "extraction" | "report";

/**
 * A champion's calling.
 */
export type Profession = "Warrior" | "Wizard" | "Adventurer" | "Cutpurse";

/**
 * The job that can best read a file, or say what is wrong with it.
 */
export type Purpose = "copy" | "edits" | "rules";

/**
 * An answer, in the page's words.
 */
export type Reply<T> = { result: T, text: Document, is_yes: boolean, notices: Array<Notice>, files: Array<Download>, };

/**
 * Whether a draft can be written.
 */
export type Review = {
/**
 * How many errors the edits brought in. With any, a patch needs force.
 */
errors: number,
/**
 * How the edits broke the game, if they did. That counts as an error.
 */
broken: string | null,
/**
 * Every problem, errors first, with those that the copy already had.
 */
findings: Array<Finding>, };

/**
 * What a file of edits would say under one heading, such as `[[champion]]`.
 */
export type RowEdit = {
/**
 * The heading: `champion`, `weapon`, `monster`, `item` and so on.
 */
table: string,
/**
 * The keys that say which row it is for, and those that set its fields.
 */
keys: { [key in string]: string }, };

/**
 * A change of the copy's law and fixes. What it leaves out stays as it is.
 */
export type RuleEdit = {
/**
 * The law to install: `hybrid`, or one that is defined. `classic` takes the law out.
 */
law?: string,
/**
 * Its armour scale, as an exact decimal; 1 by default. Without `law`, it is for the law that is installed.
 */
armour_scale?: string,
/**
 * Laws of the user's own, each as `NAME = FORMULA`.
 */
define: Array<string>,
/**
 * A rules file that defines more.
 */
rules?: NamedBytes,
/**
 * Bugs to mend, by their headings in `docs/quirks.md`, or `all`.
 */
fix: Array<string>,
/**
 * Bugs to bring back.
 */
unfix: Array<string>, };

/**
 * An exact decimal from 0 to 1000; 1 by default.
 *
 * ```
 * let scale: wych::law::Scale = "0.29".parse()?;
 * assert_eq!(scale.apply(100), 29); // 100.0 * 0.29 is 28.999… in floating point
 * # Ok::<(), wych::text::Mistake>(())
 * ```
 */
export type Scale = number;

/**
 * How bad a problem is.
 */
export type Severity = "error" | "warning";

/**
 * One champion.
 */
export type Sheet = {
/**
 * The name, and every field of the record.
 */
form: Form,
/**
 * `None` where the copy's rules are not at hand.
 */
standing: Standing | null, };

/**
 * Where an object is.
 */
export type Sighting = {
/**
 * In words.
 */
words: string,
/**
 * Where to look.
 */
place: Place, };

/**
 * A champion's hand, pocket or worn slot.
 */
export type Slot = { champion: number, key: string, };

/**
 * Where a copy comes from.
 */
export type Source = "demo" | "demo_save" | { "copy": { file: NamedBytes, number: number, } };

/**
 * Someone or something on a floor.
 */
export type Spot = {
/**
 * Its column.
 */
x: number,
/**
 * Its row.
 */
y: number,
/**
 * The title of its symbol.
 */
symbol: string,
/**
 * Who or what it is, in words.
 */
what: string, };

/**
 * The flags that the game sets before a blow.
 */
export type Stance = {
/**
 * The attacker strikes from behind.
 */
backstab: boolean,
/**
 * The defender is defending.
 */
guard: boolean,
/**
 * The Extended Levels' doubling of raw damage; other editions ignore it.
 */
double_damage: boolean, };

/**
 * How a champion does in a fight, under the rules that are installed, or else the classic ones.
 */
export type Standing = {
/**
 * The effective armour.
 */
armour: number,
/**
 * The figure that the inventory screen shows for that.
 */
displayed: number,
/**
 * Its terms.
 */
terms: Armour,
/**
 * The best of those that do not add.
 */
base: number,
/**
 * Whom the next two are against, in words.
 */
foe: string,
/**
 * The mean damage of the champion's blow; `None` in a game whose attack is not established.
 */
dealt: number | null,
/**
 * That of the foe's.
 */
taken: number | null, };

/**
 * One step.
 */
export type StepRequest = {
/**
 * Its edits, in order. All are applied, or none.
 */
edits: Array<Edit>,
/**
 * What the binary patches among them are for; by default, what each one's evidence says.
 */
layer?: Layer,
/**
 * The id of the release that the IPS patches among them were made for. A patch for another release is moved to
 * this copy's offsets. By default, each patch's evidence must show that it is for this copy.
 */
made_for?: string,
/**
 * Stack a BPS patch on another source of the same size.
 */
force: boolean, };

/**
 * One floor.
 */
export type Storey = {
/**
 * Its tower's id.
 */
tower: string,
/**
 * Its number, from 0.
 */
floor: number, };

/**
 * Rows of text under headings. A heading may have two lines.
 */
export type Table = {
/**
 * One for each column.
 */
headings: Array<string>,
/**
 * Each has one cell for each column.
 */
rows: Array<Array<string>>, };

/**
 * The values that a field takes. A front end must be able to show every kind, so none can be added unnoticed.
 */
export type Takes = { "kind": "number",
/**
 * The least that fits.
 */
least: number,
/**
 * The most.
 */
most: number, } | { "kind": "text",
/**
 * Values that it would take.
 */
examples: Array<string>, } | { "kind": "object",
/**
 * Whether none is allowed.
 */
is_optional: boolean, } | { "kind": "one_of",
/**
 * The present value is among them.
 */
choices: Array<Choice>, } | { "kind": "some_of",
/**
 * The names.
 */
names: Array<string>, };

/**
 * An option or a job, which each front end has its own words for. It displays as [`api`](crate::api) names it.
 */
export type Term = "against" | "all" | "armour_scale" | "backstab" | "blows" | "cases" | "cast" | "cpu_engine" | "define" | "die" | "disk_layer" | "double_damage" | "fix" | { "fix_bug": string } | "foe" | "force" | "floor" | "game" | "game_layer" | "guard" | "hex" | "ideal_dice" | "ips" | "json" | "law" | "laws" | "layer" | "legal" | "levels" | "made_for" | { "made_for_release": string } | "object" | "output" | "overwrite" | "party" | "plot" | "practice" | "release" | "repair" | "resume" | "revive" | "rng" | "rules" | { "run": number } | "runs" | "seed" | "set" | "shoot" | "team" | "ticks" | "toml" | "tower" | "trace" | "unfix" | "unwrap" | "vary" | "copy" | { "inside": { file: string, path: string, } } | "apply_patch" | "armour" | "compare" | "cpu_armour" | "cpu_attack" | "diff_as_edits" | "extract" | "identify" | { "list": string } | "patch" | "patch_in_place" | "save_fight" | "verify" | "set_portrait";

/**
 * A shot or a spell in place of the blow. The default is neither.
 */
export type ThrowRequest = {
/**
 * Whether the attacker shoots its bow.
 */
shoot: boolean,
/**
 * The name of a spell that it casts.
 */
cast?: string,
/**
 * How often it has cast that before. By default, as a save says, or never.
 */
practice?: number, };

/**
 * One tower.
 */
export type TowerSummary = {
/**
 * Its id, such as `serp`.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * The numbers of its floors.
 */
floors: Array<number>,
/**
 * The one to show first: the party's, or else the largest.
 */
main_floor: number | null,
/**
 * How many creatures it has.
 */
creatures: number,
/**
 * Their lowest and highest level.
 */
levels: [number, number] | null,
/**
 * Whether a save's party is in it.
 */
is_current: boolean, };

/**
 * One download.
 */
export type Wanted = { product: Product,
/**
 * Whether the user has overridden the errors.
 */
force: boolean,
/**
 * For the report.
 */
mapping: MappingRequest, };

/**
 * A whole number of any size.
 *
 * serde has no such number, and JavaScript rounds from 2⁵³. So from there on it serialises as `{"digits": "…"}`, which
 * nothing can round, and [`Answer::to_json`](super::Answer::to_json) writes that as an integer.
 */
export type Weight = number | { digits: string };
