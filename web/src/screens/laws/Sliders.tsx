// The armour scale and the formulas' parameters, each with a slider and a fit.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { DocumentView } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { Job } from "../../state/job";
import { keyOf } from "../../state/key";
import { changeLaw, mapping, ownLaw, setParameter } from "../../state/laws";
import { campaignRequest } from "./campaignSettings";

const SCALE = { min: 0.05, max: 2, step: 0.05 };

const fitting = new Job("fit");
/** The key of the campaign as the latest fit left it. The fit is shown for as long as that holds. */
const fitted = signal("");

/** A slider reaches 100, or the next power of ten that holds the value. */
function reachOf(value: string): number {
  return 10 ** Math.max(2, Math.ceil(Math.log10(Math.abs(Number(value)) || 1)));
}

/** Fits a parameter, or with none the armour scale. A result for settings that have changed meanwhile is dropped. */
async function fit(parameter?: { name: string; value: string }): Promise<void> {
  const request = campaignRequest.value;
  const wanted = parameter
    ? { fit: [`${parameter.name}=1..${reachOf(parameter.value)}`] }
    : { mapping: { ...mapping.value, armour_scale: "fit" } };
  fitted.value = keyOf(request);
  const done = await fitting.start({ ...request, ...wanted }, true);
  if (!done || fitting.isOutOfDate(isAsFitted())) {
    return;
  }
  const { armour_scale, parameters } = done.reply.result;
  if (parameter) {
    setParameter(parameter.name, String(parameters[parameter.name]));
  } else {
    changeLaw({ armourScale: armour_scale });
  }
  fitted.value = keyOf(campaignRequest.value);
}

function isAsFitted(): boolean {
  return fitted.value === keyOf(campaignRequest.value);
}

interface SliderProps {
  label: string;
  value: string;
  range: typeof SCALE;
  onInput: (value: string) => void;
  onFit: () => void;
}

function Slider({ label, value, range, onInput, onFit }: SliderProps): VNode {
  const bound = { value, onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value) };
  return (
    <div class="row slider">
      <label class="control grow">
        <span>{label}</span>
        <input type="range" {...range} {...bound} />
      </label>
      <input type="text" inputMode="decimal" aria-label={`${label}, exactly`} {...bound} />
      <button type="button" aria-label={`Fit ${label.toLowerCase()}`} onClick={onFit}>
        Fit
      </button>
    </div>
  );
}

export function Sliders({ parameters }: { parameters: [string, number][] }): VNode {
  const { armourScale, parameters: typed } = ownLaw.value;
  const reaches = useRef<Record<string, number>>({}).current;
  const slider = ([name, given]: [string, number]) => {
    const value = typed[name] ?? String(given);
    // The reach never shrinks, since it would do so under the pointer.
    reaches[name] = Math.max(reaches[name] ?? 0, reachOf(value));
    const range = { min: 0, max: reaches[name], step: 1 };
    return (
      <Slider
        label={`Parameter ${name}`}
        value={value}
        range={range}
        onInput={(value) => setParameter(name, value)}
        onFit={() => fit({ name, value })}
        key={name}
      />
    );
  };
  return (
    <>
      {parameters.map(slider)}
      <Slider
        label="Armour scale"
        value={armourScale}
        range={SCALE}
        onInput={(armourScale) => changeLaw({ armourScale })}
        onFit={() => fit()}
      />
      <p class="hint">
        The scale is what one point of the game’s armour is worth to hybrid, door and your own law. “Fit” finds the
        value that comes closest to classic over the whole game.
      </p>
      <JobView job={fitting} doing="Fitting" settings={isAsFitted()} whenOutOfDate={null}>
        {({ text }) => <DocumentView document={text} />}
      </JobView>
    </>
  );
}
