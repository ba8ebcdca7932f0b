//! The actions that a switch or a pad can have, with their codes and names.

use Action::*;

use crate::release::{Edition, SWITCH_SLOTS, TRIGGER_SLOTS};

/// What sets an action off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Switch,
    /// A pad in the floor.
    Trigger,
}

/// What a switch or a pad does. `docs/quest.md` gives each one's exact effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Nothing,
    Remove,
    ToggleWall,
    CreateWall,
    TogglePillar,
    CreatePillar,
    Open,
    Shut,
    TurnWall,
    TurnWood,
    /// Retail's way to create a pad or a pit, which the target's detail describes.
    RevealPad,
    /// The Extended Levels' way, in which the parameter describes the pad or the pit.
    CreatePad,
    TogglePad,
    SwapPitAndPad,
    SpinAbout,
    SpinAtRandom,
    SpinRight,
    ReviveRemains,
    ReviveParty,
    ShutDoorToTheWest,
    WoodTrap,
    SecondWoodTrap,
    ToggleNextPad,
    MovePillar,
    Teleport,
    SilentTeleport,
    RemoveIfShut,
    Enter,
    EnterTogether,
    Leave,
    LeaveTogether,
    End,
    Summon,
    WallBehind,
    BecomePad,
}

/// Each action with its name, in the order of the codes, which go up in twos.
type Actions = &'static [(Action, &'static str)];

const SWITCH_ACTIONS: Actions = &[
    (Nothing, "nothing"),
    (Remove, "remove"),
    (ToggleWall, "toggle wall"),
    (Open, "open door"),
    (TurnWall, "turn wall"),
    (TogglePillar, "toggle pillar"),
    (CreatePillar, "create pillar"),
    (TurnWood, "turn wood"),
    // Only the Extended Levels have the rest.
    (Open, "open door 2"),
    (BecomePad, "become pad"),
    (CreatePad, "create pad"),
    (TogglePad, "toggle pad"),
];
const RETAIL_SWITCH_ACTIONS: usize = 8;

const TRIGGER_ACTIONS: Actions = &[
    (Nothing, "nothing"),
    (SpinAbout, "spin about"),
    (SpinAtRandom, "spin at random"),
    (Open, "open door"),
    (ReviveRemains, "revive remains"),
    (ReviveParty, "revive party"),
    (WoodTrap, "wood trap 1"),
    (SecondWoodTrap, "wood trap 2"),
    (ShutDoorToTheWest, "shut door to the west"),
    (EnterTogether, "enter tower together"),
    (Enter, "enter tower"),
    (Remove, "remove"),
    (Shut, "shut door"),
    (TogglePillar, "toggle pillar"),
    (RevealPad, "create pad"),
    (CreateWall, "create wall"),
    (ToggleNextPad, "toggle next pad"),
    (MovePillar, "move pillar"),
    (CreatePillar, "create pillar"),
    (LeaveTogether, "leave tower together"),
    (Leave, "leave tower"),
    (Teleport, "teleport"),
    (TurnWall, "turn wall"),
    (ToggleWall, "toggle wall"),
    (SpinRight, "spin right"),
    (SilentTeleport, "silent teleport"),
    (TogglePad, "toggle pad"),
    (TurnWood, "turn wood"),
    (SwapPitAndPad, "swap pit and pad"),
    (End, "end the game"),
    (RemoveIfShut, "remove if shut"),
    // Only the Extended Levels have the rest.
    (Summon, "summon"),
    (WallBehind, "wall behind"),
];
const RETAIL_TRIGGER_ACTIONS: usize = 31;

impl Control {
    pub fn name(self) -> &'static str {
        match self {
            Self::Switch => "switch",
            Self::Trigger => "trigger",
        }
    }

    /// How many records each tower has.
    pub fn slots(self) -> usize {
        match self {
            Self::Switch => SWITCH_SLOTS,
            Self::Trigger => TRIGGER_SLOTS,
        }
    }

    /// The action with this code, and its name. `None` for a code at which the game would jump into garbage.
    pub fn action(self, code: u8, edition: Edition) -> Option<(Action, &'static str)> {
        let (actions, in_retail) = match self {
            Self::Switch => (SWITCH_ACTIONS, RETAIL_SWITCH_ACTIONS),
            Self::Trigger => (TRIGGER_ACTIONS, RETAIL_TRIGGER_ACTIONS),
        };
        let is_extended = edition.has_towers_in_a_row();
        let actions = if is_extended { actions } else { &actions[..in_retail] };
        Some(match *actions.get(usize::from(code / 2)).filter(|_| code.is_multiple_of(2))? {
            (RevealPad, name) if is_extended => (CreatePad, name),
            (LeaveTogether, _) if is_extended => (Nothing, "nothing 2"),
            (Leave, _) if is_extended => (Nothing, "nothing 3"),
            action => action,
        })
    }

    /// Every action's code and name.
    pub fn actions(self, edition: Edition) -> impl Iterator<Item = (u8, &'static str)> {
        (0..=u8::MAX).step_by(2).map_while(move |code| Some((code, self.action(code, edition)?.1)))
    }
}

impl Action {
    /// Whether the action uses its record's x and y as a cell of the party's floor.
    pub fn has_a_target(self) -> bool {
        let changes_a_wall = matches!(self, Remove | ToggleWall | CreateWall | TurnWall | TurnWood | RemoveIfShut);
        let changes_a_pad = matches!(self, RevealPad | CreatePad | TogglePad | SwapPitAndPad);
        let is_another = matches!(self, TogglePillar | CreatePillar | Open | Shut | EnterTogether | LeaveTogether);
        changes_a_wall || changes_a_pad || is_another
    }
}
