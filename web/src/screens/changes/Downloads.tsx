// The files that the user can download.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Found, Product, Reply } from "../../api/types";
import { Action } from "../../parts/Buttons";
import { Check } from "../../parts/Controls";
import { DocumentView } from "../../parts/DocumentView";
import { JobView } from "../../parts/JobView";
import { Job } from "../../state/job";
import { mapping } from "../../state/laws";
import { saveFile, saveWork } from "../../state/saving";
import { markSaved, opened, type Revision, revision, steps } from "../../state/session";
import { plural } from "../../words";

const making = new Job("download");

interface Offer {
  product: Product;
  label: string;
  hint: string;
  /** Whether the download puts the edits into a playable game. It then needs edits, and no errors in them. */
  holdsEdits: boolean;
}

function offersFor({ patched_as, is_save }: Found): Offer[] {
  const kind = is_save ? "save" : "executable";
  const isOnDisk = patched_as !== kind;
  const inPlace = `To play it, give it the name of the original ${kind}, and put it in that one’s place.`;
  const ofEdits = (product: Product, label: string, hint: string) => ({ product, label, hint, holdsEdits: true });
  const copies = isOnDisk
    ? [
        ofEdits("patched", `Patched disk (${patched_as})`, "The disk, with only the changed sectors rewritten."),
        ofEdits("unwrapped", `Patched ${kind} alone`, inPlace),
      ]
    : [ofEdits("patched", `Patched ${kind}`, inPlace)];
  return [
    ...copies,
    ofEdits("bps", "BPS patch", "To share. It holds only your changes, and knows the copy that it is for."),
    ofEdits("ips", "IPS patch", "The same for older tools, with no check of the copy."),
    {
      product: "extraction",
      label: "Extraction (zip)",
      hint: "Every table as TOML, CSV and JSON, the pictures, and the raw blocks.",
      holdsEdits: false,
    },
    {
      product: "report",
      label: "Report (HTML)",
      hint: "The campaign, the laws and the proof, on one page.",
      holdsEdits: false,
    },
  ];
}

async function download({ product, holdsEdits }: Offer, force: boolean): Promise<void> {
  if (making.state.value.phase === "running") {
    return;
  }
  const done = await making.start({ product, force, mapping: mapping.value }, null);
  if (!done) {
    return;
  }
  const { files, notices } = done.reply;
  files.forEach(saveFile);
  const leavesSomethingOut = notices.some(({ code, level }) => code === "partial" && level === "warning");
  if (holdsEdits && files.length > 0 && !leavesSomethingOut) {
    markSaved(done.of);
  }
}

function Outcome({ reply: { files, text } }: { reply: Reply<null> }): VNode {
  const [file] = files;
  return (
    <>
      <p class={`verdict ${file ? "good" : "bad"}`} role="status">
        {file
          ? `Downloaded ${file.name}, ${plural(file.bytes.length, "byte")}.`
          : "No file was made, since the edits fail a check or their proof."}
      </p>
      {text.paragraphs.length > 0 && (
        <details open={!file}>
          <summary>What is in it</summary>
          <DocumentView document={text} />
        </details>
      )}
    </>
  );
}

export function Downloads({ errors }: { errors: number }): VNode {
  // An override is for the errors that the user saw, and ends with the next edit.
  const [overridden, setOverridden] = useState<Revision | null>(null);
  const isForced = errors > 0 && overridden === revision.value;
  const isBlocked = errors > 0 && !isForced;
  const hasEdits = steps.value.length > 0;
  const copy = opened.value?.identity.result;
  return (
    <section class="card" aria-label="Download">
      <h2>Download</h2>
      {errors > 0 && (
        <div class="notice error stack">
          <p>Your edits introduce {plural(errors, "error")}, listed under Checks. The game may misbehave or crash.</p>
          <Check
            label="Download anyway"
            isChecked={isForced}
            onChange={(isChecked) => setOverridden(isChecked ? revision.value : null)}
          />
        </div>
      )}
      <JobView job={making} doing="Making the file" whenOutOfDate={null}>
        {(reply) => <Outcome reply={reply} />}
      </JobView>
      {!hasEdits && <p class="hint">A patched copy or a patch needs an edit first.</p>}
      <ul class="options">
        <li>
          <Action isDisabled={!hasEdits} run={() => saveWork().then(() => [])}>
            <b>Save my work</b>{" "}
            <span class="hint">The mod file: every edit, to go on with, to read, or to carry to another release.</span>
          </Action>
        </li>
        {copy &&
          offersFor(copy).map((offer) => (
            <li key={offer.product}>
              <button
                type="button"
                disabled={offer.holdsEdits && (isBlocked || !hasEdits)}
                aria-disabled={making.state.value.phase === "running"}
                onClick={() => download(offer, isForced)}
              >
                <b>{offer.label}</b> <span class="hint">{offer.hint}</span>
              </button>
            </li>
          ))}
      </ul>
    </section>
  );
}
