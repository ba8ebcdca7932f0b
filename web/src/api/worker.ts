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

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("wasm" in data) {
      initSync({ module: data.wasm });
      bridge = new Bridge();
    } else {
      send({ outcome: bridge.call(data.name, data.request, report) });
    }
  } catch (error) {
    send({ crash: String(error) });
  }
};
