// A short text that is the same for two requests exactly if they ask the same.

const numbers = new WeakMap<Uint8Array, number>();
let filesSeen = 0;

/** A file's bytes are too many to write out, so each file counts by its identity. */
export function keyOf(request: unknown): string {
  return JSON.stringify([request], (_, value) => {
    if (value instanceof Uint8Array && !numbers.has(value)) {
      numbers.set(value, filesSeen++);
    }
    return value instanceof Uint8Array ? numbers.get(value) : value;
  });
}
