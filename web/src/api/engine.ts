// One worker, and the calls that it has yet to answer.

import packedWasm from "virtual:packed-wasm";
import type { FromWorker, Name, RequestOf, ResultOf, ToWorker } from "./messages";
import { pageError, Refusal } from "./refusal";
import type { Reply } from "./types";
import LibraryWorker from "./worker?worker&inline";

export type OnProgress = (share: number) => void;

interface Waiting {
  resolve: (reply: Reply<unknown>) => void;
  reject: (why: Refusal) => void;
  onProgress?: OnProgress;
}

const wasm = unpack(packedWasm);

async function unpack(base64: string): Promise<ArrayBuffer> {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export class Engine {
  readonly #worker = new LibraryWorker();
  readonly #started = wasm.then((bytes) => this.#send({ wasm: bytes }));
  readonly #waiting: Waiting[] = [];
  #whyStopped: Refusal | null = null;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    this.#worker.onerror = (event) => this.#crash(event.message);
  }

  get isStopped(): boolean {
    return this.#whyStopped !== null;
  }

  /** Throws a `Refusal` if the library refuses, or the worker stops first. */
  async call<N extends Name>(name: N, request: RequestOf<N>, onProgress?: OnProgress): Promise<Reply<ResultOf<N>>> {
    await this.#started;
    if (this.#whyStopped) {
      throw this.#whyStopped;
    }
    const reply = new Promise<Reply<unknown>>((resolve, reject) => this.#waiting.push({ resolve, reject, onProgress }));
    this.#send({ name, request });
    return reply as Promise<Reply<ResultOf<N>>>;
  }

  /** Terminates the worker, whatever it is doing. */
  stop(why = new Refusal([])): void {
    this.#whyStopped ??= why;
    this.#worker.terminate();
    for (const waiting of this.#waiting.splice(0)) {
      waiting.reject(why);
    }
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    if ("share" in message) {
      this.#waiting[0]?.onProgress?.(message.share);
    } else if ("crash" in message) {
      this.#crash(message.crash);
    } else if ("done" in message.outcome) {
      this.#waiting.shift()?.resolve(message.outcome.done);
    } else {
      this.#waiting.shift()?.reject(new Refusal(message.outcome.refused));
    }
  }

  #crash(detail: string): void {
    const cause = `the library stopped, perhaps for lack of memory (${detail})`;
    this.stop(new Refusal([pageError("other", null, cause, "your edits are kept, so go on, or try a smaller file")]));
  }
}
