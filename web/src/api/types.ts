// Generated from the Rust types by `npm run types`. Do not edit.

export type Calls = {
  purpose: { request: NamedBytes; result: Purpose };
  join_streams: { request: Given; result: Given };
  look: { request: NamedBytes; result: Array<Found> };
  track_map: { request: NamedBytes; result: TrackMap };
  open: { request: Opening; result: Identity };
  edit: { request: StepRequest; result: Array<string> };
  rewind: { request: number; result: null };
  overview: { request: null; result: Overview };
  outlook: { request: null; result: Outlook };
  review: { request: null; result: Review };
  sheet: { request: number; result: Sheet };
  candidates: { request: Slot; result: Array<Candidate> };
  equipment: { request: null; result: Array<Pieces> };
  floor: { request: FloorCall; result: Board };
  cell: { request: Cell; result: CellSheet };
  search: { request: string; result: Array<Sighting> };
  advise: { request: null; result: Advised };
  parameters: { request: MappingRequest; result: Array<[string, number]> };
  laws: { request: MappingRequest; result: Array<ListedLaw> };
  fighter: { request: FighterCall; result: FighterSheet };
  compare: { request: CompareRequest; result: Pair };
  attack: { request: AttackRequest; result: BlowResult };
  fit: { request: CampaignRequest; result: Fitted };
  fight: { request: FightCall; result: FightOutcome };
  campaign: { request: CampaignCall; result: CampaignChart };
  prove: { request: null; result: number };
  mod_file: { request: null; result: null };
  snapshot: { request: null; result: null };
  download: { request: Wanted; result: null };
};

/**
 * What the page draws of the advice for a save. The reply's file holds the swaps as edits.
 */
export type Advised = { summary: string, swaps: Array<string>, };

/**
 * A champion's armour, term by term: the best of `stored`, `spell` and `body`, plus `gloves` and `shield`.
 */
export type Armour = {
/**
 * The armour stored in the champion's record.
 */
stored: number,
/**
 * Armour from a worn Armour spell.
 */
spell: number | null,
/**
 * Armour from the object in the body slot.
 */
body: number | null,
/**
 * Armour added by the gloves.
 */
gloves: number | null,
/**
 * Armour added by the shield.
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
 * The random number generator's state before the blow; by default, its state when the game starts.
 */
rng: number,
/**
 * The second generator's state, used only for spells and for choosing a victim.
 */
die: number,
/**
 * The backstab, guard and double-damage flags.
 */
stance: Stance,
/**
 * A shot or spell to use instead of a melee blow.
 */
throw: ThrowRequest,
/**
 * The engine that resolves the blow; by default the native rules, or the copy's code if `trace` is set.
 */
engine?: EngineKind,
/**
 * Whether to record each instruction that the copy's code runs.
 */
trace: boolean, };

/**
 * The copy that a campaign is compared with.
 */
export type Beside = "original" | { "other": NamedBytes };

/**
 * One part of a paragraph. The enum is exhaustive on purpose: a front end must be able to show every kind.
 */
export type Block = { "lines": string } | { "prose": string } | { "table": Table } | { "hex": Array<HexRow> } | { "legend": Array<LegendLine> };

/**
 * One blow's damage, and the generators' states for the next. A blow of the copy's code that faults has neither.
 */
export type BlowResult = { damage: number | null, rng: number | null, die: number, };

/**
 * One floor, drawn.
 */
export type Board = {
/**
 * The cells as SVG, with no margin.
 */
svg: string,
/**
 * A description of each cell and its contents, indexed by y and then by x.
 */
cells: Array<Array<string>>,
/**
 * What the plan's symbols mean.
 */
legend: Array<Key>,
/**
 * The parties, monsters, champions, equipment and landmarks on the floor.
 */
spots: Array<Spot>,
/**
 * The x and y of each cell that holds a monster, a champion or an object.
 */
occupied: Array<[number, number]>, };

/**
 * One bug of the game.
 */
export type Bug = {
/**
 * The bug's heading in `docs/quirks.md`.
 */
name: string,
/**
 * How the game behaves once the bug is fixed.
 */
effect: string,
/**
 * Whether the bug is fixed in this copy.
 */
is_mended: boolean, };

/**
 * A campaign request, with an optional second copy to compare with.
 */
export type CampaignCall = { request: CampaignRequest, beside: Beside | null, };

/**
 * What the page draws of a campaign.
 */
export type CampaignChart = { summary: Array<string>, towers: Array<string>, lines: Array<CampaignLine>,
/**
 * What to call the copy that the campaign is compared with.
 */
beside: string | null, };

/**
 * One law in one copy.
 */
export type CampaignLine = { law: string,
/**
 * Whether the line is that of the copy which the campaign is compared with.
 */
is_beside: boolean,
/**
 * The win rate and its range over the parties, in each tower that has a fight.
 */
towers: Array<[number, Spread | null] | null>, };

/**
 * Which campaign to play.
 */
export type CampaignRequest = {
/**
 * The starting party: up to four champions, leader first. By default, a save's party or the game's quick start.
 */
party: Array<string>,
/**
 * The party's level in each tower, or one level for all towers. By default, levels follow from experience.
 */
levels: Array<number>,
/**
 * The laws' names. Empty, or `all`, means every law that keeps the game's blow. With no names, `wiki` is in the
 * result but not in the text or the plot.
 */
laws: Array<string>,
/**
 * How the game's numbers are fed to the laws.
 */
mapping: MappingRequest,
/**
 * The axes of a grid, each as `AXIS=VALUES`: `party`, `spell`, `level`, `armour_scale` or a formula's parameter.
 */
vary: Array<string>,
/**
 * The parameters to fit, each with the values to try, such as `k=1..30`.
 */
fit: Array<string>,
/**
 * The number of fights against each group under each law; [`DEFAULT_RUNS`] by default.
 */
runs?: number,
/**
 * Seeds the generators' states and the sample of parties; [`DEFAULT_SEED`](crate::api::skirmish::DEFAULT_SEED) by
 * default.
 */
seed?: number,
/**
 * Whether the text lists each group too. The result always does.
 */
groups: boolean,
/**
 * Whether the text lists each stage too. The result always does.
 */
stages: boolean,
/**
 * Whether the text lists the party's outfits too. The result always does.
 */
outfits: boolean,
/**
 * Whether the text lists the assumptions too. The result always does.
 */
assumptions: boolean,
/**
 * Whether to plot the campaign too. The plot is the answer's first file.
 */
plot: boolean,
/**
 * The plot's title.
 */
title?: string,
/**
 * Whether to give a row of CSV for each point, stage and law. The rows are the answer's last file, except those
 * that were [taken](super::Campaigning::take_csv) on the way. The rows need no sample of parties, so without
 * `plot` none is played.
 */
csv: boolean, };

/**
 * One object that a slot could hold.
 */
export type Candidate = {
/**
 * The object's code; 0 means an empty slot.
 */
code: number,
/**
 * The champion's combat figures with this object in the slot.
 */
standing: Standing | null,
/**
 * The problems that the object would have or cause. An error means that the game would refuse the object.
 */
problems: Array<Problem>,
/**
 * A note on the object, such as that a bow does nothing in melee.
 */
note: string | null, };

/**
 * One cell of a floor.
 */
export type Cell = {
/**
 * The cell's column.
 */
x: number,
/**
 * The cell's row.
 */
y: number,
/**
 * The tower's id.
 */
tower: string,
/**
 * The floor's number, from 0.
 */
floor: number, };

/**
 * Everything about one cell.
 */
export type CellSheet = {
/**
 * What the cell is, in words.
 */
what: string,
/**
 * What using the cell does, if it is a switch, a pad or a socket.
 */
effect: string | null,
/**
 * The cell's own fields; `None` for a cell that is off the map.
 */
form: Form | null,
/**
 * Whether the cell is bare floor, and no door, wall, pad or the like.
 */
is_plain_floor: boolean,
/**
 * For each `kind` that would give the cell a new switch or trigger, the key and the number of a free record. Set them
 * together with the kind, or the cell shares the record of others.
 */
free_records: { [key in string]: [string, number] },
/**
 * The record of the cell's switch or trigger.
 */
mechanism: MechanismSheet | null,
/**
 * The cells that this one changes or leads to.
 */
acts_on: Array<Sighting>,
/**
 * The switches, pads and sockets of this tower that act on this cell.
 */
worked_by: Array<Sighting>,
/**
 * The monsters, and then the items.
 */
occupants: Array<Occupant>,
/**
 * The champions who stand here.
 */
champions: Array<StandingHere>, };

/**
 * An exact probability.
 */
export type Chance = {
/**
 * The numerator.
 */
weight: Weight,
/**
 * The denominator.
 */
total: Weight,
/**
 * The probability as a float, which is 0 or 1 only if the exact fraction is.
 */
chance: number, };

/**
 * One value of a list.
 */
export type Choice = {
/**
 * The value as it is written in an edit.
 */
value: string,
/**
 * The label to show.
 */
label: string, };

/**
 * The kind of a diagnostic. Programs should match on this, since messages may be reworded.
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
 * The fighter who is struck. By default, each champion in turn.
 */
defender?: string,
/**
 * The laws' names. Empty, or `all`, means the edition's built-in laws, the user's laws, and `own` in a mod.
 */
laws: Array<string>,
/**
 * How the game's numbers are fed to the laws.
 */
mapping: MappingRequest,
/**
 * The backstab, guard and double-damage flags.
 */
stance: Stance,
/**
 * A shot or spell to use instead of a melee blow.
 */
throw: ThrowRequest,
/**
 * With a defender: the most blows for which to give the chance to kill; [`DEFAULT_BLOWS`] by default.
 */
blows?: number,
/**
 * With a defender: also give each law's mean damage at every armour value, as in the armour plot.
 */
by_armour: boolean,
/**
 * The plot to draw, as the answer's only file. Without a defender, either kind shows each champion's means.
 */
plot?: PlotKind, };

/**
 * Where the three random bytes of a classic blow come from.
 */
export type DiceKind = "lfsr" | "ideal";

/**
 * The largest difference between the probabilities that two laws give to any one event.
 */
export type Distance = {
/**
 * The two laws' names.
 */
laws: [string, string],
/**
 * The total variation distance.
 */
distance: number,
/**
 * `distance` as an exact fraction.
 */
exact: Fraction, };

/**
 * A list of paragraphs, each made of one or more blocks with no space between them.
 */
export type Document = { paragraphs: Array<Array<Block>>, };

/**
 * A file for the page to offer.
 */
export type Download = { name: string, bytes: Uint8Array<ArrayBuffer>, };

/**
 * One edit of a copy.
 */
export type Edit = { "set": string } | { "file": NamedBytes } | { "picture": NamedBytes } | { "manifest": NamedBytes } | { "revive": string } | "repair" | { "folder": Folder } | { "rules": RuleEdit } | { "row": RowEdit } | { "files": Array<NamedBytes> };

/**
 * The engine that resolves a blow or computes armour.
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
 * The text after the fault.
 */
after: string, };

/**
 * A fight request. A single fight with a `seed` starts from the states of the generators that the seed picks.
 */
export type FightCall = { request: FightRequest, seed: number | null, };

/**
 * The outcome of one fight, or the win rates of many.
 */
export type FightOutcome = { "one": { law: string, has_won: boolean | null, fighters: Array<FighterAtEnd>, } } | { "many": Array<WinRate> };

/**
 * Which fight to play.
 */
export type FightRequest = {
/**
 * Up to four champions, leader first; the first two stand in front. By default, a save's party or the quick start.
 */
party: Array<string>,
/**
 * Up to four monsters; several form a team. Each may have a `type`; types 1, 3 and 4 cast spells.
 */
foe: Array<string>,
/**
 * Whether to fight the foe's whole team too, except traders. Needs a single foe, taken from a tower.
 */
team: boolean,
/**
 * Whether the party defends. Otherwise it attacks.
 */
defend: boolean,
/**
 * The first generator's state; by default, its state when the game starts.
 */
rng?: number,
/**
 * The second generator's state; by default, its state when the game starts.
 */
die?: number,
/**
 * The tick limit, after which nobody wins; [`DEFAULT_TICKS`](super::DEFAULT_TICKS) by default.
 */
ticks?: number,
/**
 * One law; with `runs`, several or `all`. By default, the user's law, or else whatever the copy's code does.
 */
law: Array<string>,
/**
 * How the game's numbers are fed to the laws.
 */
mapping: MappingRequest,
/**
 * The engine that runs the ticks.
 */
engine: EngineKind,
/**
 * Play this many fights under each law, from sampled generator states, and give rates instead of a log.
 */
runs?: number,
/**
 * Seeds the sampled states; [`DEFAULT_SEED`](crate::api::skirmish::DEFAULT_SEED) by default.
 */
seed?: number, };

/**
 * A member or a foe at the end of a fight.
 */
export type FighterAtEnd = { name: string,
/**
 * The hit points left; `None` for the dead.
 */
hp: number | null, };

/**
 * A fighter string, and optionally the key and the new value of one field.
 */
export type FighterCall = { fighter: string, change: [string, string] | null, };

/**
 * One fighter's fields, and the attacks that it can make.
 */
export type FighterSheet = {
/**
 * The fighter string for a request.
 */
fighter: string,
/**
 * The fighter's name in a sentence.
 */
name: string,
/**
 * The champion's index; `None` for a monster.
 */
champion: number | null,
/**
 * The fields that count in combat.
 */
inputs: Array<Input>,
/**
 * A champion's effective armour, if the copy's rules are available.
 */
armour: number | null,
/**
 * A monster's hit points, if the copy has their table.
 */
monster_hp: number | null,
/**
 * Whether the game ever lets the fighter strike from behind, which takes a Cutpurse.
 */
can_backstab: boolean,
/**
 * Whether the game ever lets the fighter guard, which takes a champion.
 */
can_guard: boolean,
/**
 * Whether the fighter can shoot.
 */
can_shoot: boolean,
/**
 * The damaging spells that the fighter can cast.
 */
spells: Array<string>, };

/**
 * One problem.
 */
export type Finding = {
/**
 * What is wrong.
 */
problem: Problem,
/**
 * The row and the field that the problem is in, for people.
 */
subject: string,
/**
 * Where the problem can be fixed, if a form covers it.
 */
place: Place | null, };

/**
 * The armour scale and the parameters after a fit.
 */
export type Fitted = { armour_scale: string, parameters: { [key in string]: number }, };

/**
 * A floor, and whether to colour it by stage.
 */
export type FloorCall = { storey: Storey, by_stage: boolean, };

/**
 * A folder's files, at any depth. Raw blocks are looked for at the top level and in an extraction's subfolders.
 *
 * The blocks are applied, and then the TOML files, sheets and portraits, unless a manifest lists them as they are. A
 * file that looks like a tower block but cannot be applied is an error. Other files are listed in a note.
 */
export type Folder = {
/**
 * The folder's name in messages.
 */
name: string,
/**
 * The files, each named by its path within the folder, with `/` between the parts.
 */
files: Array<NamedBytes>, };

/**
 * The fields of one champion, piece of equipment, monster, item, cell, switch or trigger.
 */
export type Form = {
/**
 * The keys that identify the form's row.
 */
row: RowEdit,
/**
 * The form's fields.
 */
inputs: Array<Input>,
/**
 * The row's problems that belong to no single input.
 */
problems: Array<Problem>, };

/**
 * A description of a copy.
 */
export type Found = {
/**
 * The name of the copy's file.
 */
name: string,
/**
 * The copy's path inside that file, if the file is a container.
 */
inside: string | null, title: string, is_save: boolean, needs_game: boolean,
/**
 * The format of the patched output: `ADF`, `executable`, `save` and so on.
 */
patched_as: string, };

/**
 * A fraction that is not negative. It is reduced only when it is displayed.
 */
export type Fraction = string;

/**
 * The files and folders of one drop or choice.
 */
export type Given = { files: Array<NamedBytes>, folders: Array<Folder>, };

/**
 * One row of a hex view.
 */
export type HexRow = {
/**
 * The offset and address of the row's first byte.
 */
place: string,
/**
 * How many bytes a full row has.
 */
width: number,
/**
 * The row's bytes.
 */
bytes: Array<number>,
/**
 * The number of each byte's field.
 */
fields: Array<number>, };

/**
 * The copy that was opened.
 */
export type Identity = {
/**
 * The SHA-256 of the executable or the save, by which the browser's storage knows the copy.
 */
sha256: string,
/**
 * The name of the copy's file.
 */
name: string,
/**
 * The copy's path inside that file, if the file is a container.
 */
inside: string | null, title: string, is_save: boolean, needs_game: boolean,
/**
 * The format of the patched output: `ADF`, `executable`, `save` and so on.
 */
patched_as: string,
/**
 * The facts that any user may need.
 */
facts: Table,
/**
 * The size, the hashes and the offsets.
 */
technical: Table,
/**
 * The Amiga floppy that the copy is on, if any.
 */
tracks: TrackMap | null, };

/**
 * One field.
 */
export type Input = {
/**
 * The field's key in an edit.
 */
key: string,
/**
 * The field's name for people.
 */
label: string,
/**
 * The field's value, as it would be written in an edit.
 */
value: string,
/**
 * The values that the field accepts.
 */
takes: Takes,
/**
 * Why the field is read-only in this copy, if it is.
 */
why_fixed: string | null,
/**
 * The problems found in this field.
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
 * The installed law's formula.
 */
formula: string | null,
/**
 * The installed law's armour scale.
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
 * The bugs that are fixed, by their headings in `docs/quirks.md`.
 */
fixes: Array<string>,
/**
 * How many bytes of the spare range the rules use.
 */
bytes_used: number,
/**
 * How many bytes of the spare range are free.
 */
bytes_free: number, };

/**
 * One symbol of a plan.
 */
export type Key = {
/**
 * What the symbol stands for.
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
 * The mean damage.
 */
mean: number,
/**
 * `mean` as an exact fraction.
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
 * The minimum damage.
 */
min: number,
/**
 * The maximum damage.
 */
max: number,
/**
 * Percentiles, keyed `p5` to `p95`: the least damage that this share of blows does not exceed.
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
 * Mean damage against classic armour 0, 1, …, if requested. `None` for a law that runs the copy's code.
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
 * The number of the line's field; `None` for the heading.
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
 * One law.
 */
export type ListedLaw = {
/**
 * The law's name.
 */
name: string,
/**
 * The law's colour and mark, as in every plot.
 */
style: Style,
/**
 * Whether the user wrote the law.
 */
is_defined: boolean,
/**
 * Whether the law keeps the game's blow, so that it can be used in a fight.
 */
can_fight: boolean, };

/**
 * How the game's numbers are to be fed to the laws.
 */
export type MappingRequest = {
/**
 * The dice for the game's rolls; by default, the game's own generator.
 */
dice?: DiceKind,
/**
 * Modern armour points per classic point: an exact decimal, or `fit` to come closest to `classic`.
 */
armour_scale?: string,
/**
 * A TOML file that defines laws, or overrides the law `door`.
 */
rules?: NamedBytes,
/**
 * Laws of the user's own, each as `NAME = FORMULA`.
 */
define: Array<string>,
/**
 * The values of the formulas' parameters, each as `NAME=NUMBER`.
 */
param: Array<string>, };

/**
 * The shape of a point in a plot.
 */
export type Mark = "circle" | "square" | "triangle" | "cross" | "diamond" | "plus";

/**
 * An exact mean.
 */
export type Mean = {
/**
 * The mean as a float.
 */
mean: number,
/**
 * The mean as an exact fraction.
 */
exact: Fraction, };

/**
 * A switch or a trigger.
 */
export type MechanismSheet = {
/**
 * Which record it is, such as `switch 3`.
 */
title: string,
/**
 * The record's fields.
 */
form: Form,
/**
 * The keys that aim the action at a cell's floor, x and y. The floor's is `None` if the action stays on its own
 * floor. There are no keys for an action without a target.
 */
target_keys: [string | null, string, string] | null,
/**
 * The other cells that use this record, and so change with it.
 */
shared_with: Array<Sighting>, };

/**
 * Text that may refer to options and jobs. Displaying or serialising it uses the library's own names for them.
 */
export type Message = string;

/**
 * A file that a user gave.
 */
export type NamedBytes = {
/**
 * The file's name in messages.
 */
name: string,
/**
 * The file's contents. In JSON, an array of numbers, or a string for a text file.
 */
bytes: Uint8Array, };

/**
 * A diagnostic, in the page's words.
 */
export type Notice = {
/**
 * The controls that the diagnostic is about, so that the page can show it beside them.
 */
about: Array<Term>,
/**
 * The controls that the diagnostic's help mentions, so that the page can offer them.
 */
offers: Array<Term>,
/**
 * Whether this is an error, a warning or a note.
 */
level: Level,
/**
 * What kind of thing happened, for programs.
 */
code: Code,
/**
 * The file or option that the diagnostic is about.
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
 * The object's code; 0 means no object.
 */
code: number,
/**
 * The object's name, with a number if other objects share the name.
 */
name: string,
/**
 * The icon, as the `data:` URL of an unscaled PNG.
 */
icon: string | null, };

/**
 * A monster or an item.
 */
export type Occupant = {
/**
 * A description of the monster or item.
 */
title: string,
/**
 * The occupant's fields, except its position. An edit that sets `remove` to `true` removes the occupant.
 */
form: Form,
/**
 * Whether an edit can change the occupant's `floor`, `x` and `y`. A team moves with its leader.
 */
can_move: boolean,
/**
 * Whether the occupant is a monster in a team. An edit that sets `joins` to `none` takes it out.
 */
is_in_a_team: boolean,
/**
 * Whether the occupant is a monster that stands alone or leads its team.
 */
is_leader: boolean,
/**
 * For a monster, the fighter string that names it in a request.
 */
fighter: string | null, };

/**
 * A copy, and the game that a save belongs to.
 */
export type Opening = { source: Source, game: Source | null, };

/**
 * The outcome of a call.
 */
export type Outcome<T> = { "done": Reply<T> } | { "refused": Array<Notice> };

/**
 * Whether the game can be finished.
 */
export type Outlook = {
/**
 * The verdict; `None` if the copy has no known quest, like a save without its game.
 */
verdict: Verdict | null,
/**
 * The verdict in a few words.
 */
headline: string,
/**
 * The verdict in a few sentences, with what the route lacks.
 */
summary: string,
/**
 * Where the way is blocked, the likeliest place first. Empty if the route reaches the end.
 */
obstacles: Array<Sighting>,
/**
 * How many errors of any kind the edits have introduced. [`Draft::review`] lists them.
 */
errors: number, };

/**
 * A copy at a glance.
 */
export type Overview = {
/**
 * Whether the copy is a save.
 */
is_save: boolean,
/**
 * Where a save's players are, in a sentence for each.
 */
players: Array<string>,
/**
 * Whether the copy is a save with damage that [`Edit::Repair`](crate::api::Edit::Repair) fixes.
 */
needs_repair: boolean,
/**
 * The names of a save's towers whose maps are overwritten.
 */
ruined_towers: Array<string>,
/**
 * All sixteen champions. A save's party comes first, in party order.
 */
champions: Array<Person>,
/**
 * Every object, indexed by code.
 */
objects: Array<Object>,
/**
 * The names of the spells.
 */
spells: Array<string>,
/**
 * The names of the creatures, any of which a new monster can have as its `form`.
 */
creatures: Array<string>,
/**
 * The towers; empty if the file does not hold them.
 */
towers: Array<TowerSummary>,
/**
 * The rules that are installed in the copy, or in a save's game.
 */
rules: InstalledRules | null,
/**
 * The bugs that wych can fix.
 */
bugs: Array<Bug>,
/**
 * Why no law or fix can be installed in the copy, if so.
 */
why_rules_are_fixed: string | null, };

/**
 * The laws compared for one defender.
 */
export type Pair = {
/**
 * The defender, as a fighter string for use in a request.
 */
defender: string,
/**
 * The defender's hit points, if kill chances are given.
 */
defender_hp: number | null,
/**
 * Each law's figures, keyed by law name.
 */
laws: { [key in string]: LawFigures },
/**
 * The distance between each pair of laws.
 */
distances: Array<Distance>, };

/**
 * One champion.
 */
export type Person = {
/**
 * The champion's index, from 0 to 15.
 */
index: number,
/**
 * The first name.
 */
name: string,
/**
 * The full name.
 */
whole_name: string,
/**
 * The profession; `None` if it depends on tables that are not available.
 */
profession: Profession | null,
/**
 * The champion's level.
 */
level: number,
/**
 * The portrait, as the `data:` URL of an unscaled PNG.
 */
portrait: string | null,
/**
 * In a save, the player whose party the champion is in, counted from 1.
 */
player: number | null,
/**
 * Whether the champion is dead, so that [`Edit::Revive`](crate::api::Edit::Revive) applies.
 */
is_dead: boolean, };

/**
 * One weapon or piece of armour.
 */
export type Piece = {
/**
 * The piece's object code.
 */
code: number,
/**
 * The piece's name and values, as a form.
 */
form: Form,
/**
 * Each place where the piece is found.
 */
found: Array<Sighting>, };

/**
 * A body armour or a pair of gloves.
 */
export type PieceArmour = {
/**
 * The piece's object code.
 */
code: number,
/**
 * The piece's name.
 */
name: string,
/**
 * The piece's armour in this copy.
 */
armour: number,
/**
 * The piece's armour in the stock release.
 */
stock: number, };

/**
 * One table of weapons or armour.
 */
export type Pieces = {
/**
 * The table's name, such as `weapons`.
 */
name: string,
/**
 * The table's rows.
 */
rows: Array<Piece>,
/**
 * Why this copy lacks the table, if it does.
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
 * Whether the problem is an error or a warning.
 */
severity: Severity,
/**
 * The check that found the problem, as a stable id for programs.
 */
rule: string,
/**
 * The table with the problem: `champions`, `objects`, `towers`, `monsters`, `items`, `switches` or `triggers`.
 */
table: string,
/**
 * The id of the tower with the problem, if any.
 */
tower?: string,
/**
 * The champion's index, the object's code, the tower's number, or the slot in that tower, up to 255.
 */
index: number,
/**
 * The name of the row with the problem, or of the edit if an edit does not fit.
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
 * Whether the edits introduced the problem.
 */
is_new: boolean, };

/**
 * What a download holds.
 */
export type Product = "patched" | "unwrapped" | "bps" | "ips" | "extraction" | "report";

/**
 * A champion's character class.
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
 * How many errors the edits introduced. If there are any, a patch needs `force`.
 */
errors: number,
/**
 * How the edits broke the game, if they did. That counts as an error.
 */
broken: string | null,
/**
 * Every problem, errors first, including those that the copy already had.
 */
findings: Array<Finding>, };

/**
 * One row's keys and values from a form. They mean the same as under a TOML heading such as `[[champion]]`.
 */
export type RowEdit = {
/**
 * The heading: `champion`, `weapon`, `monster`, `item` and so on.
 */
table: string,
/**
 * The keys that say which row is meant, and those that set its fields.
 */
keys: { [key in string]: string }, };

/**
 * A change to the copy's law and bug fixes. Anything omitted is unchanged.
 */
export type RuleEdit = {
/**
 * The law to install: `hybrid`, or a user-defined one. `classic` removes the installed law.
 */
law?: string,
/**
 * The law's armour scale, as an exact decimal; 1 by default. Without `law`, it applies to the installed law.
 */
armour_scale?: string,
/**
 * User-defined laws, each as `NAME = FORMULA`.
 */
define: Array<string>,
/**
 * The values of the formulas' parameters, each as `NAME=NUMBER`. They hold for every edit of the run.
 */
param: Array<string>,
/**
 * A rules file that defines more laws.
 */
rules?: NamedBytes,
/**
 * Bugs to fix, by their headings in `docs/quirks.md`, or `all`.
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
 * One champion's form and combat figures.
 */
export type Sheet = {
/**
 * The name, and every field of the record.
 */
form: Form,
/**
 * The champion's combat figures; `None` if the copy's rules are not available.
 */
standing: Standing | null, };

/**
 * Where something is.
 */
export type Sighting = {
/**
 * A description of the place.
 */
words: string,
/**
 * The champion or cell to show.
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
 * The spot's column.
 */
x: number,
/**
 * The spot's row.
 */
y: number,
/**
 * The title of the spot's symbol in the legend.
 */
symbol: string,
/**
 * A description of who or what is there.
 */
what: string, };

/**
 * A figure's range over the parties. Nine parties in ten lie from `low` to `high`.
 */
export type Spread = {
/**
 * The 5th percentile.
 */
low: number,
/**
 * The 50th percentile.
 */
median: number,
/**
 * The 95th percentile.
 */
high: number, };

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
 * The armour as the inventory screen shows it.
 */
displayed: number,
/**
 * The terms that make up the armour.
 */
terms: Armour,
/**
 * The highest of the terms that do not stack: stored armour, a worn spell and body armour.
 */
base: number,
/**
 * The name of the foe that `dealt` and `taken` are measured against.
 */
foe: string,
/**
 * Mean damage of the champion's blow; `None` in an edition whose attack wych does not model.
 */
dealt: number | null,
/**
 * Mean damage taken from the foe's blow.
 */
taken: number | null, };

/**
 * A champion who is in no party.
 */
export type StandingHere = {
/**
 * The champion's index, from 0 to 15.
 */
index: number,
/**
 * The keys that identify the champion. An edit moves the champion by adding `floor`, `x` and `y`.
 */
row: RowEdit, };

/**
 * One editing step.
 */
export type StepRequest = {
/**
 * The step's edits, in order. All are applied, or none.
 */
edits: Array<Edit>,
/**
 * Whether binary patches in `edits` apply to the game or to its disk; by default, inferred from each patch.
 */
layer?: Layer,
/**
 * The id of the release that IPS patches in `edits` were made for. A patch for another release is relocated to
 * this copy's offsets. By default, each patch must itself show that it is for this copy.
 */
made_for?: string,
/**
 * Stack a mod on a copy that may have it, and apply a BPS patch made for a different source of the same size.
 */
force: boolean, };

/**
 * One floor.
 */
export type Storey = {
/**
 * The tower's id.
 */
tower: string,
/**
 * The floor's number, from 0.
 */
floor: number, };

/**
 * A law's colour and mark. The built-in laws take their colours from Okabe and Ito's palette for colour-blind readers.
 */
export type Style = {
/**
 * Red, green and blue.
 */
colour: [number, number, number],
/**
 * The shape of the law's points, which distinguishes it in print.
 */
mark: Mark, };

/**
 * Rows of text under headings. A heading may have two lines.
 */
export type Table = {
/**
 * One heading per column.
 */
headings: Array<string>,
/**
 * The rows, each with one cell per column.
 */
rows: Array<Array<string>>, };

/**
 * The values that a field accepts. Exhaustive on purpose: a front end must handle every kind.
 */
export type Takes = { "kind": "number",
/**
 * The minimum value.
 */
least: number,
/**
 * The maximum value.
 */
most: number, } | { "kind": "text",
/**
 * Examples of valid values.
 */
examples: Array<string>, } | { "kind": "object",
/**
 * Whether the field may be empty.
 */
is_optional: boolean, } | { "kind": "one_of",
/**
 * The choices, which include the current value.
 */
choices: Array<Choice>, } | { "kind": "some_of",
/**
 * The names.
 */
names: Array<string>, };

/**
 * An option or job, which each front end words in its own way. Displays as its name in [`api`](crate::api).
 */
export type Term = "against" | "armour_scale" | "blows" | "cases" | "cast" | "define" | "die" | "fit" | "fix" | "foe" | "floor" | "game" | "ips" | "law" | "laws" | "layer" | "levels" | "made_for" | "object" | "output" | "param" | "party" | "plot" | "players" | "practice" | "release" | "resume" | "revive" | "rng" | "rules" | "runs" | "save" | "seed" | "set" | "start" | "stop_after" | "ticks" | "title" | "tower" | "unfix" | "vary" | "where" | "one_run" | "all" | "assumptions" | "backstab" | "csv" | "double_damage" | "force" | "groups" | "guard" | "hex" | "legal" | "outfits" | "overwrite" | "preview" | "repair" | "shoot" | "stages" | "team" | "toml" | "trace" | "unwrap" | "cpu_engine" | "disk_layer" | { "fix_bug": string } | "game_layer" | "ideal_dice" | { "made_for_release": string } | { "run": number } | "set_portrait" | "apply_patch" | "armour" | "compare" | "cpu_armour" | "cpu_attack" | "diff_as_edits" | "extract" | "identify" | "patch" | "patch_in_place" | "save_fight" | "show_tracks" | "verify" | { "field": string } | { "key": string } | { "what_to_type": string } | "copy" | "json" | { "list": string } | { "inside": { file: string, path: string, } };

/**
 * A shot or a spell in place of the blow. The default is neither.
 */
export type ThrowRequest = {
/**
 * Whether the attacker shoots its bow.
 */
shoot: boolean,
/**
 * The name of a spell that the attacker casts.
 */
cast?: string,
/**
 * How often the attacker has cast the spell before. By default, the count in a save, or else 0.
 */
practice?: number, };

/**
 * One tower.
 */
export type TowerSummary = {
/**
 * The tower's id, such as `serp`.
 */
id: string,
/**
 * The tower's name.
 */
name: string,
/**
 * The numbers of the tower's floors.
 */
floors: Array<number>,
/**
 * The floor to show first: the party's, or else the largest.
 */
main_floor: number | null,
/**
 * How many creatures the tower has.
 */
creatures: number,
/**
 * The creatures' lowest and highest level.
 */
levels: [number, number] | null,
/**
 * Whether a save's party is in this tower.
 */
is_current: boolean, };

/**
 * One track.
 */
export type Track = {
/**
 * The track's number.
 */
number: number,
/**
 * The cylinder, from 0.
 */
cylinder: number,
/**
 * The head: 0 or 1.
 */
head: number,
/**
 * `standard`, `with a save`, `bad`, `non-standard` or `empty`.
 */
kind: string,
/**
 * What the track's sectors are like.
 */
sectors: string, };

/**
 * A floppy's tracks.
 */
export type TrackMap = {
/**
 * How many tracks there are of each kind.
 */
summary: string,
/**
 * The tracks, in order.
 */
tracks: Array<Track>, };

/**
 * Whether a game can be finished.
 */
export type Verdict = "finishable" | "unfinishable" | "unknown";

/**
 * A request for one download.
 */
export type Wanted = { product: Product,
/**
 * Whether the user has overridden the errors.
 */
force: boolean,
/**
 * The mapping options, used only for the report.
 */
mapping: MappingRequest, };

/**
 * A whole number of any size.
 *
 * serde has no big integers, and JavaScript rounds from 2⁵³ up. So a weight that large serialises as `{"digits":
 * "…"}`, which nothing can round, and [`Answer::to_json`](crate::api::Answer::to_json) writes that as an integer.
 */
export type Weight = number | { digits: string };

/**
 * One law's share of fights won, with its 95% interval.
 */
export type WinRate = { law: string, won: number, interval: [number, number], mean_wounds: number, };
