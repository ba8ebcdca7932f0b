// One champion: name, portrait, outfit, armour, stats and spells.

import type { VNode } from "preact";
import type { Form, Input, Person } from "../../api/types";
import { Action, Chooser } from "../../parts/Buttons";
import { editorOf, Field, Fields } from "../../parts/Field";
import { Notices, Problems, WhyNot } from "../../parts/Notices";
import { PORTRAIT, Portrait } from "../../parts/Pictures";
import { SpellBook } from "../../parts/SpellBook";
import { useAttempt } from "../../state/attempt";
import { edit } from "../../state/editing";
import { useQuery } from "../../state/query";
import { readFile } from "../../state/reading";
import { ArmourSum } from "./ArmourSum";
import { Outfit } from "./Outfit";

/** The most often edited fields. A field in none of these groups is listed under “Every other field”. */
const STATS = ["level", "strength", "agility", "intelligence", "charisma", "stored_armour"];
const HEALTH = ["hp", "max_hp", "vitality", "max_vitality", "spell_points", "max_spell_points"];
const SUPPLIES = ["food", "coins", "common_keys", "arrows", "elf_arrows"];

function Head({ person, form, name }: { person: Person; form: Form; name?: Input }): VNode {
  const [refusal, attempt] = useAttempt();
  const replacePortrait = async (file: File) => {
    const picture = await readFile(file);
    return edit({ picture }, { row: { ...form.row, keys: { ...form.row.keys, portrait: picture.name } } });
  };
  return (
    <section class="card head">
      <Portrait person={person} times={4} />
      <div class="stack">
        <div>
          <h2>{person.whole_name}</h2>
          <p class="hint">
            Level {person.level} {person.profession}
            {person.is_dead && ", dead"}
          </p>
        </div>
        <div class="row">
          {name?.why_fixed === null && (
            <>
              <Field input={name} set={editorOf(form)} />
              <Chooser
                accept="image/png,.iff,.ilbm,.lbm"
                onChoose={([file]) => file && attempt(() => replacePortrait(file))}
              >
                Replace portrait…
              </Chooser>
            </>
          )}
          {person.is_dead && (
            <Action isPrimary run={() => edit({ revive: String(person.index) })}>
              Revive
            </Action>
          )}
        </div>
        {name?.why_fixed === null && (
          <p class="hint">
            A portrait is a PNG or an IFF ILBM of {PORTRAIT.width} × {PORTRAIT.height} pixels.
          </p>
        )}
        {name?.why_fixed && <WhyNot why={name.why_fixed} />}
        <Notices notices={refusal} />
        <Problems problems={form.problems} />
      </div>
    </section>
  );
}

export function SheetView({ person }: { person: Person }): VNode {
  const { reply, refusal } = useQuery("sheet", person.index);
  if (!reply) {
    return (
      <div class="awaited">
        <Notices notices={refusal} />
      </div>
    );
  }
  const { form, standing } = reply.result;
  const named = (keys: string[]) => keys.flatMap((key) => form.inputs.filter((input) => input.key === key));
  const [name] = named(["rename"]);
  const slots = form.inputs.filter(({ takes }) => takes.kind === "object");
  const books = form.inputs.filter(({ takes }) => takes.kind === "some_of");
  const shown = [name, ...slots, ...books, ...named([...STATS, ...HEALTH, ...SUPPLIES])];
  const others = form.inputs.filter((input) => !shown.includes(input));
  return (
    <div class="stack">
      <Notices notices={refusal} />
      <Head person={person} form={form} name={name} />
      <section class="card">
        <h2>Outfit</h2>
        <Outfit person={person} form={form} slots={slots} />
        {standing && <ArmourSum standing={standing} />}
      </section>
      <section class="card">
        <h2>Stats</h2>
        <p class="hint">Type a new value, and press Enter.</p>
        {[STATS, HEALTH, SUPPLIES].map((keys) => (
          <Fields inputs={named(keys)} set={editorOf(form)} key={keys} />
        ))}
        <details open={others.some(({ problems }) => problems.length > 0) || undefined}>
          <summary>Every other field</summary>
          <Fields inputs={others} set={editorOf(form)} />
        </details>
      </section>
      {books.map((book) => (
        <section class="card" key={book.key}>
          <h2>{book.label}</h2>
          <SpellBook input={book} set={editorOf(form)} />
        </section>
      ))}
    </div>
  );
}
