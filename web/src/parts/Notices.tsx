// Errors, warnings and notes, and what the checks find.

import type { ComponentChildren, VNode } from "preact";
import type { Excerpt, Notice, Problem } from "../api/types";
import { capitalised } from "../words";

/** Shows a message from the library, with the parts between backticks as code. */
export function Sentence({ text }: { text: string }): VNode {
  return <>{text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>;
}

function Remark({ level, children }: { level: string; children: ComponentChildren }): VNode {
  return (
    <div class={`notice ${level}`} role={level === "error" ? "alert" : undefined}>
      <b class="level">{capitalised(level)}</b> {children}
    </div>
  );
}

function Quotation({ excerpt }: { excerpt: Excerpt }): VNode {
  return (
    <samp>
      {excerpt.before}
      <mark>{excerpt.within || " "}</mark>
      {excerpt.after}
    </samp>
  );
}

export function Notices({ notices }: { notices: Notice[] }): VNode {
  return (
    <>
      {notices.map(({ level, source, about, excerpt, cause, help }, index) => (
        <Remark level={level} key={index}>
          {source && (
            <>
              <Sentence text={source} />
              {excerpt && about.length === 0 && `, line ${excerpt.line}`}:{" "}
            </>
          )}
          <Sentence text={help ? `${cause}; ${help}` : cause} />
          {excerpt && <Quotation excerpt={excerpt} />}
        </Remark>
      ))}
    </>
  );
}

interface ProblemProps {
  problem: Problem;
  /** What the problem was found in, if its place on the page does not make that clear. */
  subject?: ComponentChildren;
}

export function ProblemNote({ problem, subject }: ProblemProps): VNode {
  return (
    <Remark level={problem.severity}>
      {subject && <>{subject}: </>}
      <Sentence text={`${problem.reason}; ${problem.fix}`} />
    </Remark>
  );
}

export function Problems({ problems }: { problems: Problem[] }): VNode {
  return (
    <>
      {problems.map((problem, index) => (
        <ProblemNote problem={problem} key={index} />
      ))}
    </>
  );
}

/** Why something cannot be done in this copy. */
export function WhyNot({ why }: { why: string }): VNode {
  return (
    <p class="hint">
      <Sentence text={`${capitalised(why)}.`} />
    </p>
  );
}
