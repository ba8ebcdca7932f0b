//! A scenario's `[[round]]`: the declarations and orders that it fixes.

use super::{Action, Declaration, MAX_MEMBERS, Move, Order, Plan, Scenario, Weapon};
use crate::diagnostic::Code;
use crate::game::Game;
use crate::text::{Mistake, Mistakes, Node, Placed, TomlTable, choose, fold, quote};

const ACTIONS: [(&str, Action); 6] = [
    ("hold", Action::Hold),
    ("move", Action::Move),
    ("attack", Action::Attack),
    ("cast", Action::Cast),
    ("use_item", Action::UseItem),
    ("turn", Action::Turn),
];
const MOVES: [(&str, Move); 3] = [("close", Move::Close), ("withdraw", Move::Withdraw), ("retreat", Move::Retreat)];
const ORDERS: [(&str, Order); 4] =
    [("attack", Order::Attack), ("close", Order::Close), ("hold", Order::Hold), ("flee", Order::Flee)];

pub fn round(table: &TomlTable, scenario: &Scenario, game: &Game) -> Result<Plan, Mistake> {
    table.only(&["declare", "orders"])?;
    let mut orders = vec![None; scenario.groups.len()];
    for node in table.entries("orders")? {
        let group = group(&node.key, scenario).at(&node.key_span)?;
        if orders[group].replace(node.parse(|text| choose("order", text, ORDERS))?).is_some() {
            let cause = format!("{} has two orders", quote(scenario.group_name(group)));
            return Err(Mistake::of(Code::Duplicate, cause, "keep one of them").at(&node.key_span));
        }
    }
    let orders = orders.into_iter().map(Option::unwrap_or_default).collect();
    let tables = table.tables("declare")?;
    if let Some(extra) = tables.get(MAX_MEMBERS) {
        let cause = format!("a round can have at most {MAX_MEMBERS} declarations");
        return Err(Mistake::of(Code::PastLimit, cause, "give each member one").at(&extra.span));
    }
    let declarations = tables.into_iter().map(|table| declaration(table, scenario, game));
    Ok(Plan { declarations: Mistakes::all(declarations)?, orders })
}

fn declaration(table: &TomlTable, scenario: &Scenario, game: &Game) -> Result<Declaration, Mistake> {
    table.only(&["member", "action", "move", "group", "weapon", "back_stab", "trade"])?;
    let member_at = |node: &Node| node.parse(|text| member(text, scenario));
    let weapon = |text: &str| match fold(text).as_str() {
        "missile" => Ok(Weapon::Missile),
        _ => game.names().find_object(text).map(Weapon::Object),
    };
    let movement = table.choice("move", MOVES)?;
    let named_group = table.get("group").map(|node| node.parse(|text| group(text, scenario))).transpose()?;
    Ok(Declaration {
        member: member_at(table.require("member")?)?,
        action: match (table.choice("action", ACTIONS)?, movement) {
            (Some(action), _) => action,
            (None, Some(_)) => Action::Move,
            (None, None) => {
                return Err(
                    Mistake::of(Code::Missing, "this declares nothing", "add `action` or `move`").at(&table.span)
                );
            }
        },
        movement,
        group: named_group.or((scenario.groups.len() == 1).then_some(0)),
        weapon: table.get("weapon").map(|node| node.parse(weapon)).transpose()?,
        back_stab: table.flag("back_stab")?.unwrap_or(false),
        trade: table.get("trade").map(member_at).transpose()?,
    })
}

/// Finds a member by its letter, or by its name if that is unique.
fn member(written: &str, scenario: &Scenario) -> Result<usize, Mistake> {
    let names = || scenario.members.iter().map(|member| member.name.clone());
    if names().filter(|name| fold(name) == fold(written)).count() > 1 {
        return Err(Mistake::of(
            Code::Ambiguous,
            format!("several members are called {}", quote(written)),
            "give the letter: A, B, …",
        ));
    }
    let letters = (0..scenario.members.len()).map(|member| Scenario::letter(member).to_string());
    choose("member", written, letters.zip(0..).chain(names().zip(0..)))
}

/// Finds a group by its name, or by its number counting from 1.
fn group(written: &str, scenario: &Scenario) -> Result<usize, Mistake> {
    let names = scenario.groups.iter().map(|group| group[0].name.clone()).zip(0..);
    choose("group", written, names.chain((0..scenario.groups.len()).map(|group| ((group + 1).to_string(), group))))
}
