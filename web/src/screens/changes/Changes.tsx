// A description of every edit, the problems that the checks find, and the downloads.

import type { VNode } from "preact";
import type { Finding, Review } from "../../api/types";
import { Chooser } from "../../parts/Buttons";
import { Notices, ProblemNote } from "../../parts/Notices";
import { OutlookCard } from "../../parts/Outlook";
import { autosave } from "../../state/autosave";
import { headline, noticesToShow } from "../../state/editing";
import { show } from "../../state/navigation";
import { useQuery } from "../../state/query";
import { receiveChosen } from "../../state/receiving";
import { type Step, steps, undone } from "../../state/session";
import { capitalised, plural } from "../../words";
import { Downloads } from "./Downloads";

const MOST_FINDINGS_SHOWN = 5;

const AUTOSAVE = {
  pending: "Keeping your edits in this browser…",
  kept: "This browser has kept your edits, and offers them when you open the same copy again.",
  refused: "This browser does not let the page keep your edits. Use “Save my work” before you leave.",
};

function StepView({ step, isUndone }: { step: Step; isUndone?: boolean }): VNode {
  const text = (
    <>
      {headline(step)} {isUndone && <span class="tag">undone</span>}
    </>
  );
  return (
    <li class={isUndone ? "hint" : undefined}>
      {step.changes.length > 1 || step.title !== null ? (
        <details>
          <summary>{text}</summary>
          <p class="lines">{step.changes.join("\n")}</p>
        </details>
      ) : (
        text
      )}
      {!isUndone && <Notices notices={noticesToShow(step)} />}
    </li>
  );
}

function Edits(): VNode {
  const isEmpty = steps.value.length + undone.value.length === 0;
  return (
    <section class="card">
      <h2>Your edits</h2>
      {isEmpty ? (
        <p class="hint">
          None yet. Change <a href="#champions">a champion</a>, <a href="#equipment">a weapon</a> or{" "}
          <a href="#towers">a tower</a>, or install <a href="#laws">a law</a>.
        </p>
      ) : (
        <ol class="steps" aria-label="Edits">
          {steps.value.map((step) => (
            <StepView step={step} key={step} />
          ))}
          {undone.value.toReversed().map((step) => (
            <StepView step={step} isUndone key={step} />
          ))}
        </ol>
      )}
      {steps.value.length > 0 && (
        <p class={autosave.value === "refused" ? "notice warning" : "hint"}>{AUTOSAVE[autosave.value]}</p>
      )}
      <h3>Apply someone’s mod</h3>
      <p class="hint">
        Drop a BPS or IPS patch, edits as TOML or CSV, or a mod’s folder, zip or LHA anywhere on this page. It can be
        undone like any edit.
      </p>
      <div class="row">
        <Chooser takes="several" onChoose={receiveChosen}>
          Choose a patch or edits…
        </Chooser>
        <Chooser takes="folder" onChoose={receiveChosen}>
          Choose a folder…
        </Chooser>
      </div>
    </section>
  );
}

function Findings({ findings }: { findings: Finding[] }): VNode {
  return (
    <div class="stack">
      {findings.map(({ problem, subject, place }, index) => {
        const link = place && (
          <button type="button" class="link" onClick={() => show(place)}>
            {subject}
          </button>
        );
        return <ProblemNote problem={problem} subject={link ?? subject} key={index} />;
      })}
    </div>
  );
}

function Checks({ review: { broken, findings } }: { review: Review }): VNode {
  const brought = findings.filter(({ problem }) => problem.is_new);
  const more = brought.slice(MOST_FINDINGS_SHOWN);
  const earlier = findings.filter(({ problem }) => !problem.is_new);
  return (
    <>
      {broken && <p class="notice error">{capitalised(broken)}.</p>}
      {!broken && brought.length === 0 && (
        <p class="verdict good">Your edits introduce nothing that the game would refuse, overwrite or wrap.</p>
      )}
      <Findings findings={brought.slice(0, MOST_FINDINGS_SHOWN)} />
      {more.length > 0 && (
        <details>
          <summary>And {plural(more.length, "more problem")}</summary>
          <Findings findings={more} />
        </details>
      )}
      {earlier.length > 0 && (
        <details>
          <summary>The copy already had {plural(earlier.length, "problem")}</summary>
          <Findings findings={earlier} />
        </details>
      )}
    </>
  );
}

export function Changes(): VNode {
  const { reply, refusal, isStale } = useQuery("review", null);
  return (
    <div class="halves">
      <h1 class="unseen">Changes</h1>
      <div class="stack">
        <Edits />
        <section class="card" aria-label="Checks" aria-busy={isStale}>
          <h2>Checks</h2>
          {reply && <Checks review={reply.result} />}
          <Notices notices={[...refusal, ...(reply?.notices ?? [])]} />
        </section>
        <OutlookCard />
      </div>
      {reply && <Downloads errors={reply.result.errors} />}
    </div>
  );
}
