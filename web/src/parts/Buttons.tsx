// Buttons that do more than a plain one.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Notice } from "../api/types";
import { type Revision, revision } from "../state/session";
import { Notices } from "./Notices";

interface ChooserProps {
  onChoose: (files: File[]) => void;
  takes?: "one" | "several" | "folder";
  accept?: string;
  isPrimary?: boolean;
  children: ComponentChildren;
}

/** Opens the browser's file chooser. */
export function Chooser({ onChoose, takes = "one", accept, isPrimary, children }: ChooserProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const choose = (chooser: HTMLInputElement) => {
    const files = [...(chooser.files ?? [])];
    // So that the same file, saved again, can be chosen again.
    chooser.value = "";
    if (files.length > 0) {
      onChoose(files);
    }
  };
  return (
    <>
      <button type="button" class={isPrimary ? "primary" : undefined} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={takes === "several"}
        {...{ webkitdirectory: takes === "folder" }}
        onChange={(event) => choose(event.currentTarget)}
      />
    </>
  );
}

interface ActionProps {
  /** Runs the action. Returns the reasons if it was refused, or else an empty list. */
  run: () => Promise<Notice[]>;
  isPrimary?: boolean;
  /** The accessible name, for a button whose text alone is ambiguous. */
  name?: string;
  children: ComponentChildren;
}

/** A button that makes an edit, and shows any refusal until the copy changes. A double click counts once. */
export function Action({ run, isPrimary, name, children }: ActionProps): VNode {
  const [latest, setLatest] = useState<{ refusal: Notice[]; of: Revision } | null>(null);
  const refusal = latest?.of === revision.value ? latest.refusal : [];
  const click = async (event: MouseEvent) => {
    if (event.detail <= 1) {
      const refusal = await run();
      setLatest({ refusal, of: revision.value });
    }
  };
  return (
    <>
      <button type="button" class={isPrimary ? "primary" : undefined} aria-label={name} onClick={click}>
        {children}
      </button>
      <Notices notices={refusal} />
    </>
  );
}

interface SwitchProps<T> {
  label: string;
  options: readonly T[];
  chosen: T;
  onChoose: (option: T) => void;
  textOf: (option: T) => string;
}

/** A row of buttons, of which one is pressed. */
export function Switch<T>({ label, options, chosen, onChoose, textOf }: SwitchProps<T>): VNode {
  return (
    <fieldset class="switch" aria-label={label}>
      {options.map((option) => (
        <button type="button" aria-pressed={option === chosen} onClick={() => onChoose(option)} key={option}>
          {textOf(option)}
        </button>
      ))}
    </fieldset>
  );
}
