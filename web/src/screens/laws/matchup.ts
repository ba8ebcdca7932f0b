// Who strikes whom, and how.

import { signal } from "@preact/signals";
import type { AttackRequest, FighterSheet } from "../../api/types";
import { type Query, useQuery } from "../../state/query";
import { opened } from "../../state/session";

export const A_MONSTER = "monster:level=5";
const A_CHAMPION = "0";
const BLOW = "blow";

/** The fighter strings. They hold whatever the user has changed, so the game stays as it is. */
export const attacker = signal(A_MONSTER);
export const defender = signal(A_CHAMPION);
/** The attack that the user chose last. It counts only while the fighters can make it. */
export const chosenAttack = signal(BLOW);

opened.subscribe(() => {
  attacker.value = A_MONSTER;
  defender.value = A_CHAMPION;
});

interface Attack {
  key: string;
  label: string;
  /** The attack as the subject of a sentence. */
  subject: string;
}

export interface Matchup {
  attacker: Query<FighterSheet>;
  defender: Query<FighterSheet>;
  attacks: Attack[];
  attack: Attack;
  /** The start of a sentence that goes on with the damage, such as “A blow from ORLA deals PELLAM”. */
  deals: string;
  /** The request fields that a comparison and a single blow share; `undefined` until the attack is known. */
  request: Pick<AttackRequest, "attacker" | "defender" | "stance" | "throw"> | undefined;
}

function possibleAttacks(striker?: FighterSheet, struck?: FighterSheet): [Attack, ...Attack[]] {
  const when = (isPossible: boolean | undefined, key: string, label: string, subject: string) =>
    isPossible ? [{ key, label, subject }] : [];
  return [
    { key: BLOW, label: "Blow", subject: "A blow" },
    ...when(striker?.can_backstab, "backstab", "Backstab", "A backstab"),
    ...when(struck?.can_guard, "guarded", "Blow, with the defender guarding", "Against a guard, a blow"),
    ...when(striker?.can_shoot, "shot", "Shot", "A shot"),
    ...(striker?.spells.toSorted() ?? []).flatMap((spell) => when(true, spell, `Spell: ${spell}`, spell)),
  ];
}

function nameOf({ reply }: Query<FighterSheet>): string {
  return `${reply?.result.champion === null ? "a " : ""}${reply?.result.name ?? "…"}`;
}

export function useMatchup(): Matchup {
  const striker = useQuery("fighter", { fighter: attacker.value, change: null });
  const struck = useQuery("fighter", { fighter: defender.value, change: null });
  const attacks = possibleAttacks(striker.reply?.result, struck.reply?.result);
  const attack = attacks.find(({ key }) => key === chosenAttack.value) ?? attacks[0];
  const { key } = attack;
  const request = {
    attacker: attacker.value,
    defender: defender.value,
    stance: { backstab: key === "backstab", guard: key === "guarded", double_damage: false },
    throw: { shoot: key === "shot", cast: striker.reply?.result.spells.find((spell) => spell === key) },
  };
  const deals = `${attack.subject} from ${nameOf(striker)} deals ${nameOf(struck)}`;
  const isKnown = chosenAttack.value === BLOW || !(striker.isStale || struck.isStale);
  return { attacker: striker, defender: struck, attacks, attack, deals, request: isKnown ? request : undefined };
}
