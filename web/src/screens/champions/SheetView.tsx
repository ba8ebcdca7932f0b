// One champion: name, portrait, outfit, armour, stats and spells.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { noticesOf } from "../../api/refusal";
import type { Form, Input, Notice, Person } from "../../api/types";
import { Action, Chooser } from "../../parts/Buttons";
import { Field } from "../../parts/Field";
import { Notices, Problems, WhyNot } from "../../parts/Notices";
import { PORTRAIT, Portrait } from "../../parts/Pictures";
import { edit } from "../../state/editing";
import { useQuery } from "../../state/query";
import { readFile } from "../../state/reading";
import { ArmourSum } from "./ArmourSum";
import { Outfit } from "./Outfit";
import { SpellBook } from "./SpellBook";

/** The most often edited fields. A field in none of these groups is listed under “Every other field”. */
const STATS = ["level", "strength", "agility", "intelligence", "charisma", "stored_armour"];
const HEALTH = ["hp", "max_hp", "vitality", "max_vitality", "spell_points", "max_spell_points"];
const SUPPLIES = ["food", "coins", "common_keys", "arrows", "elf_arrows"];

function Fields({ form, inputs }: { form: Form; inputs: Input[] }): VNode {
  return (
    <div class="fields">
      {inputs.map((input) => (
        <Field form={form} input={input} key={input.key} />
      ))}
    </div>
  );
}

function Head({ person, form, name }: { person: Person; form: Form; name?: Input }): VNode {
  const [refusal, setRefusal] = useState<Notice[]>([]);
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
              <Field form={form} input={name} />
              <Chooser
                accept="image/png,.iff,.ilbm,.lbm"
                onChoose={([file]) => file && replacePortrait(file).catch(noticesOf).then(setRefusal)}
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
          <Fields form={form} inputs={named(keys)} key={keys} />
        ))}
        <details open={others.some(({ problems }) => problems.length > 0) || undefined}>
          <summary>Every other field</summary>
          <Fields form={form} inputs={others} />
        </details>
      </section>
      {books.map((book) => (
        <SpellBook form={form} input={book} key={book.key} />
      ))}
    </div>
  );
}
