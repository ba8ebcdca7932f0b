// Applies the edits that controls make, and reports each one.

import { noticesOf } from "../api/refusal";
import type { Edit, Notice, RowEdit, StepRequest, Term } from "../api/types";
import { plural } from "../words";
import { type Guard, redoStep, type Step, takeStep, undoStep } from "./session";
import { status } from "./status";

const REMEDIES: { term: Term; label: string; change: Partial<StepRequest> }[] = [
  { term: "force", label: "Apply anyway", change: { force: true } },
  { term: "game_layer", label: "Apply to the game", change: { layer: "game" } },
  { term: "disk_layer", label: "Apply to the whole disk", change: { layer: "disk" } },
];

/** The buttons for the options that a refusal's help names. */
function remediesFor(offers: Term[]): { label: string; change: Partial<StepRequest> }[] {
  const releases = offers.flatMap((term) =>
    typeof term === "object" && "made_for_release" in term ? [term.made_for_release] : [],
  );
  return [
    ...REMEDIES.filter(({ term }) => offers.includes(term)),
    ...releases.map((id) => ({ label: `Made for ${id}`, change: { made_for: id } })),
  ];
}

export function headline({ title, changes }: Step): string {
  const [first, ...others] = changes;
  if (first === undefined) {
    return "Nothing changed";
  }
  if (title !== null) {
    return `${title}: ${plural(changes.length, "change")}`;
  }
  return others.length === 0 ? first : `${first}, and ${plural(others.length, "more change")}`;
}

function tell(step: Step, notices: Notice[]): void {
  status.value = { headline: headline(step), notices };
}

/** Removes a notice's source, since the user of a control already knows which edit it is about. */
function withoutSource(notice: Notice): Notice {
  return { ...notice, source: null };
}

/** Applies edits. Returns the reasons for a refusal, for the control to show, or an empty list on success. */
export function edit(...edits: Edit[]): Promise<Notice[]> {
  return attempt(edits, null);
}

/** Like `edit`, but with a title, for an edit that changes many things at once. */
export function editAs(title: string, change: Edit): Promise<Notice[]> {
  return attempt([change], title);
}

async function attempt(edits: Edit[], title: string | null, guard?: Guard): Promise<Notice[]> {
  try {
    const step = await takeStep({ edits, force: false }, title, guard);
    tell(step, step.notices.map(withoutSource));
    return [];
  } catch (error) {
    return noticesOf(error).map(withoutSource);
  }
}

export type Values = Record<string, string | number>;

export function setFields(row: RowEdit, values: Values, guard?: Guard): Promise<Notice[]> {
  return setInEach([row], values, guard);
}

/** Gives several rows the same values, in one step. */
export function setInEach(rows: RowEdit[], values: Values, guard?: Guard): Promise<Notice[]> {
  const texts = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, String(value)]));
  const edits = rows.map(({ table, keys }) => ({ row: { table, keys: { ...keys, ...texts } } }));
  return attempt(edits, null, guard);
}

/** Applies edit files, and returns the step if it was taken. Files have no control, so the status bar shows a refusal. */
export async function applyFiles(request: StepRequest, source: string): Promise<Step | null> {
  try {
    const step = await takeStep(request, source);
    tell(step, step.notices);
    return step;
  } catch (error) {
    const notices = noticesOf(error);
    const remedies = remediesFor(notices[0]?.offers ?? []).map(({ label, change }) => ({
      label,
      run: () => applyFiles({ ...request, ...change }, source),
    }));
    status.value = { headline: `${source} was not applied`, notices, remedies };
    return null;
  }
}

async function travel(verb: string, move: () => Promise<Step | undefined>): Promise<void> {
  try {
    const step = await move();
    if (step) {
      status.value = { headline: `${verb}: ${headline(step)}`, notices: [] };
    }
  } catch (error) {
    status.value = { headline: null, notices: noticesOf(error) };
  }
}

export const undo = (): Promise<void> => travel("Undone", undoStep);
export const redo = (): Promise<void> => travel("Redone", redoStep);
