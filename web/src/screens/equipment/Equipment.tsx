// The tables of weapons and armour, and where each piece is found.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Piece, Pieces, Sighting } from "../../api/types";
import { Switch } from "../../parts/Buttons";
import { editorOf, Field } from "../../parts/Field";
import { Notices, WhyNot } from "../../parts/Notices";
import { Icon } from "../../parts/Pictures";
import { Places } from "../../parts/Places";
import { useCopy } from "../../state/copy";
import { useQuery } from "../../state/query";
import { plural } from "../../words";

const MOST_SIGHTINGS_SHOWN = 2;

const TABLES: Record<string, { title: string; hint: string }> = {
  weapons: {
    title: "Weapons",
    hint: "Range is the spread of a blow’s damage, and Fixed is always added to it. Attack helps to hit, and Defence not to be hit.",
  },
  body: { title: "Body armour", hint: "It counts only where it beats the champion’s stored armour and Armour spell." },
  gloves: { title: "Gloves", hint: "Their armour is added to the rest." },
  shields: { title: "Shields", hint: "Their armour is added to the rest." },
};

const shownTable = signal("weapons");

function Found({ found }: { found: Sighting[] }): VNode {
  if (found.length === 0) {
    return <span class="hint">In no tower, and with no champion</span>;
  }
  if (found.length <= MOST_SIGHTINGS_SHOWN) {
    return <Places sightings={found} />;
  }
  return (
    <details>
      <summary>{plural(found.length, "place")}</summary>
      <Places sightings={found} />
    </details>
  );
}

function Row({ piece: { code, form, found } }: { piece: Piece }): VNode {
  const name = useCopy().objects[code]?.name;
  return (
    <tr>
      <td class="icon">
        <Icon code={code} />
      </td>
      {form.inputs.map((input) => (
        <td class={input.takes.kind} data-heading={input.label} key={input.key}>
          <Field input={input} set={editorOf(form)} name={`${input.label} of ${name}`} />
        </td>
      ))}
      <td class="found" data-heading="Found">
        <Found found={found} />
      </td>
    </tr>
  );
}

function Table({ pieces: { name, rows, why_missing } }: { pieces: Pieces }): VNode {
  const inputs = rows[0]?.form.inputs ?? [];
  const why = why_missing ?? inputs.find(({ why_fixed }) => why_fixed)?.why_fixed;
  return (
    <section class="card">
      <h2>{TABLES[name]?.title}</h2>
      <p class="hint">
        {TABLES[name]?.hint} {!why && "Type a new value, and press Enter."}
      </p>
      {why && <WhyNot why={why} />}
      {rows.length > 0 && (
        <table class="pieces">
          <thead>
            <tr>
              <td />
              {inputs.map(({ key, label }) => (
                <th scope="col" key={key}>
                  {label}
                </th>
              ))}
              <th scope="col">Found</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((piece) => (
              <Row piece={piece} key={piece.code} />
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

export function Equipment(): VNode {
  const { reply, refusal } = useQuery("equipment", null);
  const tables = reply?.result ?? [];
  const pieces = tables.find(({ name }) => name === shownTable.value);
  return (
    <div class="stack">
      <h1 class="unseen">Equipment</h1>
      <Switch
        label="Table"
        options={tables.map(({ name }) => name)}
        chosen={shownTable.value}
        onChoose={(name) => {
          shownTable.value = name;
        }}
        textOf={(name) => TABLES[name]?.title ?? name}
      />
      <Notices notices={refusal} />
      {pieces && <Table pieces={pieces} />}
    </div>
  );
}
