// Renders the page, and installs the page-wide event listeners.

import { render } from "preact";
import { App } from "./App";
import { ignoreStraySecondClicks, keepFocusNearby } from "./input";
import { startAutosave } from "./state/autosave";
import { redo, undo } from "./state/editing";
import { hasUninstalledFormula } from "./state/laws";
import { followAddress } from "./state/navigation";
import { readDropped } from "./state/reading";
import { receive } from "./state/receiving";
import { saveWork } from "./state/saving";
import { hasUnsavedEdits, opened } from "./state/session";
import "./styles/index.css";

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;

addEventListener("dragover", (event) => {
  if (hasFiles(event)) {
    event.preventDefault();
    document.body.classList.add("dragging");
  }
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) {
    document.body.classList.remove("dragging");
  }
});
addEventListener("drop", (event) => {
  document.body.classList.remove("dragging");
  if (event.dataTransfer && hasFiles(event)) {
    event.preventDefault();
    receive(readDropped(event.dataTransfer));
  }
});

addEventListener("beforeunload", (event) => {
  if (hasUnsavedEdits.value || hasUninstalledFormula.value) {
    event.preventDefault();
  }
});

addEventListener("keydown", (event) => {
  // A text box keeps the browser's own undo, unless its text has already been applied as an edit.
  const typing = "input:is([type=text], [type=search]):not([data-settled=true]), textarea";
  const isBusy = document.activeElement?.matches(`${typing}, dialog *`);
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !isBusy && ["z", "y"].includes(key)) {
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  }
  if ((event.ctrlKey || event.metaKey) && key === "s" && opened.value) {
    event.preventDefault();
    saveWork();
  }
});

addEventListener("hashchange", followAddress);

ignoreStraySecondClicks();
keepFocusNearby();
startAutosave();

render(<App />, document.getElementById("app") as HTMLElement);
