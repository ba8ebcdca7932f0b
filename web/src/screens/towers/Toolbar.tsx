// Which floor the plan shows, and how.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Storey, TowerSummary } from "../../api/types";
import { Switch } from "../../parts/Buttons";
import { Check } from "../../parts/Controls";
import { useCopy } from "../../state/copy";
import { storey } from "../../state/navigation";

const ZOOM_STEP = 1.5;
const MOST_ZOOM = ZOOM_STEP ** 4;

export const zoom = signal(1);
export const isByStage = signal(false);

export function mainFloorOf({ id, main_floor }: TowerSummary): Storey {
  return { tower: id, floor: main_floor ?? 0 };
}

function ZoomButton({ name, to, children }: { name: string; to: number; children: string }): VNode {
  const next = Math.min(MOST_ZOOM, Math.max(1, to));
  const click = () => {
    zoom.value = next;
  };
  return (
    <button type="button" aria-label={name} title={name} aria-disabled={next === zoom.value} onClick={click}>
      {children}
    </button>
  );
}

export function Toolbar({ tower, floor }: { tower: TowerSummary; floor: number }): VNode {
  const { towers } = useCopy();
  const showTower = (id: string) => {
    storey.value = mainFloorOf(towers.find((other) => other.id === id) ?? tower);
  };
  return (
    <div class="row toolbar">
      <select aria-label="Tower" value={tower.id} onChange={(event) => showTower(event.currentTarget.value)}>
        {towers.map(({ id, name, is_current }) => (
          <option value={id} key={id}>
            {name}
            {is_current && ", the party’s"}
          </option>
        ))}
      </select>
      <div class="row grow">
        <span class="hint">Floor</span>
        <Switch
          label="Floor"
          options={tower.floors}
          chosen={floor}
          onChoose={(floor) => {
            storey.value = { tower: tower.id, floor };
          }}
          textOf={String}
        />
      </div>
      <Check
        label="Colour by stage"
        isChecked={isByStage.value}
        onChange={(isChecked) => {
          isByStage.value = isChecked;
        }}
      />
      <fieldset class="switch" aria-label="Zoom">
        <ZoomButton name="Zoom out" to={zoom.value / ZOOM_STEP}>
          −
        </ZoomButton>
        <ZoomButton name="Fit to the window" to={1}>
          Fit
        </ZoomButton>
        <ZoomButton name="Zoom in" to={zoom.value * ZOOM_STEP}>
          +
        </ZoomButton>
      </fieldset>
    </div>
  );
}
