// Runs the library off the main thread, so that the page stays responsive.

import { Bridge, initSync } from "../../pkg/wych_web";
import type { FromWorker, ToWorker } from "./messages";

const MILLISECONDS_BETWEEN_REPORTS = 100;

let bridge: Bridge;
let lastReport = 0;

function send(message: FromWorker): void {
  self.postMessage(message);
}

function report(share: number): void {
  if (performance.now() - lastReport >= MILLISECONDS_BETWEEN_REPORTS) {
    lastReport = performance.now();
    send({ share });
  }
}

/**
 * Objects may share a name, and the library's sentences then add a code, which no control of the page shows or takes.
 * A notice that quotes a file keeps its codes, since the user may have to type one there.
 */
function dropObjectCodes(data: Record<string, unknown>): void {
  for (const key of data.excerpt || ArrayBuffer.isView(data) ? [] : Object.keys(data)) {
    const value = data[key];
    if (typeof value === "string" && value.includes(" (0x") && key !== "value") {
      data[key] = bridge.without_object_codes(value);
    } else if (typeof value === "object" && value !== null && key !== "keys") {
      dropObjectCodes(value as Record<string, unknown>);
    }
  }
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("wasm" in data) {
      initSync({ module: data.wasm });
      bridge = new Bridge();
    } else {
      const outcome = bridge.call(data.name, data.request, report);
      dropObjectCodes(outcome);
      send({ outcome });
    }
  } catch (error) {
    send({ crash: String(error) });
  }
};
