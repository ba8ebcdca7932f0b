// What the page and a worker send each other.

import type { Calls, Outcome } from "./types";

export type Name = keyof Calls;
export type RequestOf<N extends Name> = Partial<Calls[N]["request"]>;
export type ResultOf<N extends Name> = Calls[N]["result"];

/** The WebAssembly module is sent first, and then the calls. A worker answers calls in order. */
export type ToWorker = { wasm: ArrayBuffer } | { name: Name; request: unknown };

export type FromWorker = { share: number } | { outcome: Outcome<unknown> } | { crash: string };
