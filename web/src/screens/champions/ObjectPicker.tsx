// Lists the objects that a slot accepts, with a preview of each one's effect.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Candidate, Input, Person, Standing } from "../../api/types";
import { Dialog } from "../../parts/Dialog";
import { Notices } from "../../parts/Notices";
import { Icon } from "../../parts/Pictures";
import { useCopy } from "../../state/copy";
import { useQuery } from "../../state/query";

const FIGURES = [
  { key: "armour", label: "Armour", decimals: 0, isMoreBetter: true },
  { key: "dealt", label: "Deals", decimals: 1, isMoreBetter: true },
  { key: "taken", label: "Takes", decimals: 1, isMoreBetter: false },
] as const;

type Maybe = Standing | null | undefined;

function Figures({ standing, present }: { standing: Maybe; present: Maybe }): VNode {
  return (
    <span class="figures">
      {FIGURES.map(({ key, label, decimals, isMoreBetter }) => {
        const value = standing?.[key] ?? null;
        if (value === null) {
          return null;
        }
        const gain = Number((value - (present?.[key] ?? value)).toFixed(decimals));
        return (
          <span key={key}>
            <span class="hint">{label}</span> {value.toFixed(decimals)}{" "}
            {gain !== 0 && (
              <b class={gain > 0 === isMoreBetter ? "good" : "bad"}>
                {gain > 0 ? "+" : "−"}
                {Math.abs(gain).toFixed(decimals)}
              </b>
            )}{" "}
          </span>
        );
      })}
    </span>
  );
}

interface Props {
  person: Person;
  slot: Input;
  onPick: (code: number) => void;
  onClose: () => void;
}

export function ObjectPicker({ person, slot, onPick, onClose }: Props): VNode {
  const { objects } = useCopy();
  const [search, setSearch] = useState("");
  const { reply, refusal } = useQuery("candidates", { champion: person.index, key: slot.key });
  const all = reply?.result ?? [];
  const present = all.find(({ code }) => String(code) === slot.value);
  const nameOf = ({ code }: Candidate) => objects[code]?.name ?? "";

  // The empty slot comes first, and then the objects that change a combat figure.
  const empty = all[0]?.standing;
  const counts = ({ standing }: Candidate) => FIGURES.some(({ key }) => standing?.[key] !== empty?.[key]);
  const hasFigures = all.some(counts);
  const isFirst = (candidate: Candidate) => candidate.code === 0 || counts(candidate) || candidate.note !== null;
  const sorted = [...all.filter(isFirst), ...all.filter((candidate) => !isFirst(candidate))];
  const shown = sorted.filter((candidate) => nameOf(candidate).toLowerCase().includes(search.trim().toLowerCase()));
  const pickTheOnlyMatch = (event: KeyboardEvent) => {
    if (event.key === "Enter" && shown.length === 1 && shown[0]) {
      // Otherwise the same key press would reach the slot's button, and reopen this dialog.
      event.preventDefault();
      onPick(shown[0].code);
    }
  };

  return (
    <Dialog title={`${person.name}: ${slot.label.toLowerCase()}`} onClose={onClose}>
      <div class="row">
        <label class="control grow">
          <span>Search</span>
          <input
            type="search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
            onKeyDown={pickTheOnlyMatch}
          />
        </label>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
      {hasFigures && <p class="hint">Deals and Takes are the mean damage of one blow, against a {empty?.foe}.</p>}
      <Notices notices={refusal} />
      <ul class="options picker">
        {shown.map((candidate) => (
          <li key={candidate.code}>
            <button type="button" aria-current={candidate === present} onClick={() => onPick(candidate.code)}>
              <Icon code={candidate.code} />
              <span class="grow">
                <b>{nameOf(candidate)}</b> {candidate === present && <span class="tag">now</span>}
                {candidate.problems.map(({ severity, reason }) => (
                  <span class={`remark ${severity}`} key={reason}>
                    {severity === "error" ? "Cannot use" : "Warning"}: {reason}
                  </span>
                ))}
                {candidate.note && <span class="remark">{candidate.note}</span>}
              </span>{" "}
              {hasFigures && <Figures standing={candidate.standing} present={present?.standing} />}
            </button>
          </li>
        ))}
        {reply && shown.length === 0 && <li class="hint">No object of that name goes here.</li>}
      </ul>
    </Dialog>
  );
}
