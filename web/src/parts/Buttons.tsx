// Buttons that do more than a plain one.

import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Notice } from "../api/types";
import { useAttempt } from "../state/attempt";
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
  /** The other controls' values that the action uses. A refusal is for these values alone. */
  settings?: unknown;
  isDisabled?: boolean;
  children: ComponentChildren;
}

/** A button that makes an edit, and shows any refusal. A double click counts once. */
export function Action({ run, isPrimary, name, settings, isDisabled, children }: ActionProps): VNode {
  const [refusal, attempt] = useAttempt(settings);
  const click = (event: MouseEvent) => event.detail <= 1 && !isDisabled && attempt(run);
  return (
    <>
      <button
        type="button"
        class={isPrimary ? "primary" : undefined}
        aria-label={name}
        aria-disabled={isDisabled}
        onClick={click}
      >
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
