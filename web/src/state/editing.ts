// Applies the edits that controls make, and reports each one.

import { noticesOf } from "../api/refusal";
import type { Edit, Notice, RowEdit, StepRequest, Term } from "../api/types";
import { plural } from "../words";
import { type Guard, markSaved, redoStep, revision, type Step, steps, takeStep, undoStep } from "./session";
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

/** Leaves out the notes on a file that the page itself has made, since the user never sees that file. */
export function noticesToShow({ request, notices }: Step): Notice[] {
  const isOfOwnFile = request.edits.some((edit) => typeof edit === "object" && "file" in edit);
  return notices.filter(({ level }) => !isOfOwnFile || level !== "note");
}

/** Applies edits. Returns the reasons for a refusal, for the control to show, or an empty list on success. */
export function edit(...edits: Edit[]): Promise<Notice[]> {
  return attempt(edits, null);
}

/** Like `edit`, but with a title, for an edit that changes many things at once. */
export function editAs(title: string, ...edits: Edit[]): Promise<Notice[]> {
  return attempt(edits, title);
}

async function attempt(edits: Edit[], title: string | null, guard?: Guard): Promise<Notice[]> {
  try {
    const step = await takeStep({ edits, force: false }, title, guard);
    tell(step, noticesToShow(step).map(withoutSource));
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

/** Applies edit files. They have no control of their own, so a refusal is shown in the status bar. */
export async function applyFiles(request: StepRequest, source: string): Promise<void> {
  try {
    const step = await takeStep(request, source);
    tell(step, step.notices);
    // The files hold all the edits, so nothing is unsaved yet.
    if (steps.value.length === 1 && steps.value[0] === step) {
      markSaved(revision.value);
    }
  } catch (error) {
    const notices = noticesOf(error);
    const remedies = remediesFor(notices[0]?.offers ?? []).map(({ label, change }) => ({
      label,
      run: () => applyFiles({ ...request, ...change }, source),
    }));
    status.value = { headline: `${source} was not applied`, notices, remedies };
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
