// The user's own law, and the armour scale.

import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Notice } from "../../api/types";
import { Notices } from "../../parts/Notices";
import { armourScale, formula, lawName, rulesFile } from "../../state/laws";

const EXAMPLE = "raw * 100 / (100 + 4 * armour)";

/** The props that keep a text box and a signal in sync. */
function bound(text: Signal<string>) {
  return {
    value: text.value,
    onInput: (event: { currentTarget: { value: string } }) => {
      text.value = event.currentTarget.value;
    },
  };
}

export function LawPanel({ notices }: { notices: Notice[] }): VNode {
  const ofTheScale = notices.filter(({ about }) => about.includes("armour_scale"));
  const ofTheFormula = notices.filter((notice) => !ofTheScale.includes(notice));
  const tryExample = () => {
    formula.value = EXAMPLE;
  };
  const forgetRules = () => {
    rulesFile.value = null;
  };
  return (
    <section class="card law-panel">
      <h2>Write a law</h2>
      <p class="hint">
        A law says how much of a blow gets through armour. Use <code>raw</code> damage, <code>armour</code>,{" "}
        <code>quality</code>, whole numbers, <code>+ - * /</code>, <code>min</code> and <code>max</code>.
      </p>
      <label class="control">
        <span>Formula</span>
        <textarea
          {...bound(formula)}
          rows={2}
          spellcheck={false}
          autocapitalize="off"
          aria-label="Formula"
          aria-invalid={ofTheFormula.some(({ level }) => level === "error")}
        />
      </label>
      <div class="row">
        <label class="control grow">
          <span>Its name</span>
          <input type="text" size={8} spellcheck={false} autocapitalize="off" {...bound(lawName)} />
        </label>
        {formula.value === "" && (
          <button type="button" onClick={tryExample}>
            Try an example
          </button>
        )}
      </div>
      {rulesFile.value && (
        <div class="row">
          <span class="grow">Also from {rulesFile.value.name}</span>
          <button type="button" onClick={forgetRules}>
            Leave it out
          </button>
        </div>
      )}
      <Notices notices={ofTheFormula} />
      <div class="row">
        <label class="control grow">
          <span>Armour scale</span>
          <input type="range" min={0.05} max={2} step={0.05} {...bound(armourScale)} />
        </label>
        <label class="control narrow">
          <span>Exactly</span>
          <input type="text" inputMode="decimal" aria-label="Armour scale, exactly" {...bound(armourScale)} />
        </label>
      </div>
      <p class="hint">What one point of the game’s armour is worth to hybrid, door and your own law.</p>
      <Notices notices={ofTheScale} />
    </section>
  );
}
