// The whole game, tower by tower, with a mod beside its stock game.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { noticesOf } from "../../api/refusal";
import type { Beside, NamedBytes, Notice } from "../../api/types";
import { Chooser } from "../../parts/Buttons";
import { byteIn, NoByte, NumberBox, Select } from "../../parts/Controls";
import { DocumentView } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { Notices } from "../../parts/Notices";
import { svgUrl } from "../../parts/Pictures";
import { Job } from "../../state/job";
import { mapping } from "../../state/laws";
import { readFile } from "../../state/reading";
import { steps } from "../../state/session";
import { PartyChoice, party } from "./PartyChoice";

const RUNS = ["20", "100", "1000", "10000"];

const campaign = new Job("campaign");
const otherCopy = signal<NamedBytes | null>(null);
/** These settings survive a visit to another screen, as the campaign's result does. */
const settings = signal({ runs: "100", level: "", chosen: "", hasDetails: false });

function change(some: Partial<typeof settings.value>): void {
  settings.value = { ...settings.value, ...some };
}

export function Campaign(): VNode {
  const { runs, level, chosen, hasDetails } = settings.value;
  const [refusal, setRefusal] = useState<Notice[]>([]);

  const others: { key: string; label: string; beside: Beside | null }[] = [];
  if (otherCopy.value) {
    others.push({ key: "other", label: otherCopy.value.name, beside: { other: otherCopy.value } });
  }
  if (steps.value.length > 0) {
    others.push({ key: "original", label: "the game without my edits", beside: "original" });
  }
  others.push({ key: "nothing", label: "nothing", beside: null });
  const other = others.find(({ key }) => key === chosen) ?? others[0];

  const chooseOther = async (file: File) => {
    otherCopy.value = await readFile(file);
    change({ chosen: "other" });
    return [];
  };
  const fixedLevel = byteIn(level);
  const isLevelWrong = level !== "" && fixedLevel === null;
  const play = () => {
    const levels = fixedLevel === null ? [] : [fixedLevel];
    const request = { party: party.value, levels, laws: [], mapping: mapping.value, runs: Number(runs) };
    const details = { stages: hasDetails, groups: hasDetails, outfits: hasDetails, assumptions: hasDetails };
    const grid = { vary: [], fit: [], csv: false };
    campaign.start({ request: { ...request, ...details, ...grid, plot: true }, beside: other?.beside ?? null });
  };

  return (
    <section class="card">
      <h2>The whole game, under each law</h2>
      <p class="hint">
        A party follows the route, levels up, takes what it finds, and fights each group of monsters many times.
      </p>
      <PartyChoice />
      <div class="row">
        <Select
          label="Beside"
          value={other?.key ?? ""}
          options={others.map(({ key, label }) => [key, label])}
          onChoose={(chosen) => change({ chosen })}
        />
        <Chooser onChoose={([file]) => file && chooseOther(file).catch(noticesOf).then(setRefusal)}>
          Another copy…
        </Chooser>
      </div>
      <Notices notices={refusal} />
      <div class="row">
        <Select
          label="Fights"
          value={runs}
          options={RUNS.map((n) => [n, `${n} for each group`])}
          onChoose={(runs) => change({ runs })}
        />
        <NumberBox
          label="Party’s level"
          value={level}
          least={1}
          placeholder="earned"
          onInput={(level) => change({ level })}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={hasDetails}
            onChange={(event) => change({ hasDetails: event.currentTarget.checked })}
          />
          Details
        </label>
        <button type="button" class="primary" disabled={isLevelWrong} onClick={play}>
          Play the campaign
        </button>
      </div>
      {isLevelWrong && <NoByte label="Party’s level" />}
      <JobView job={campaign} doing="Playing">
        {({ text, files }) => (
          <>
            {files.map(({ name, bytes }) => (
              <img
                class="drawing plot"
                src={svgUrl(new TextDecoder().decode(bytes))}
                alt="Wins and damage by tower, as in the tables below"
                key={name}
              />
            ))}
            <DocumentView document={text} />
          </>
        )}
      </JobView>
    </section>
  );
}
