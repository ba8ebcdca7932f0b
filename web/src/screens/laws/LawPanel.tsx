// The user's own law, and the armour scale.

import type { VNode } from "preact";
import type { Notice } from "../../api/types";
import { Notices } from "../../parts/Notices";
import { changeLaw, ownLaw, rulesFile, setParameter } from "../../state/laws";
import { Sliders } from "./Sliders";

const EXAMPLE = { formula: "raw * 100 / (100 + k * armour)", parameters: { k: "4" } };

export function LawPanel({ parameters, notices }: { parameters: [string, number][]; notices: Notice[] }): VNode {
  const { name, formula } = ownLaw.value;
  const ofTheSliders = notices.filter(({ about }) => about.includes("armour_scale") || about.includes("param"));
  const ofTheFormula = notices.filter((notice) => !ofTheSliders.includes(notice));
  const unknownName = ofTheFormula.find(({ offers }) => offers.includes("param"))?.excerpt?.within;
  const forgetRules = () => {
    rulesFile.value = null;
  };
  return (
    <section class="card law-panel">
      <h2>Write a law</h2>
      <p class="hint">
        A law says how much of a blow gets through armour. Use <code>raw</code> damage, <code>armour</code>,{" "}
        <code>quality</code>, whole numbers, <code>+ - * /</code>, <code>min</code> and <code>max</code>. Any other name
        is a parameter, and gets a slider.
      </p>
      <label class="control">
        <span>Formula</span>
        <textarea
          value={formula}
          onInput={(event) => changeLaw({ formula: event.currentTarget.value })}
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
          <input
            type="text"
            size={8}
            spellcheck={false}
            autocapitalize="off"
            value={name}
            onInput={(event) => changeLaw({ name: event.currentTarget.value })}
          />
        </label>
        {formula === "" && (
          <button type="button" onClick={() => changeLaw(EXAMPLE)}>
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
      {unknownName && (
        <button type="button" onClick={() => setParameter(unknownName.toLowerCase(), "1")}>
          Make it a parameter
        </button>
      )}
      <Sliders parameters={parameters} />
      <Notices notices={ofTheSliders} />
    </section>
  );
}
