import { readFileSync, renameSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const PACKED_WASM = "virtual:packed-wasm";

/** The library goes into the page as text. Compressed, it takes a third of the room. */
const packedWasm: Plugin = {
  name: "packed-wasm",
  resolveId: (id) => (id === PACKED_WASM ? id : null),
  load(id) {
    if (id !== PACKED_WASM) {
      return null;
    }
    const packed = gzipSync(readFileSync("pkg/wych_web_bg.wasm"), { level: 9 });
    return `export default "${packed.toString("base64")}";`;
  },
};

const namedWych: Plugin = {
  name: "named-wych",
  writeBundle: () => renameSync("dist/index.html", "dist/wych.html"),
};

export default defineConfig({
  plugins: [packedWasm, viteSingleFile(), namedWych],
  build: { modulePreload: false, reportCompressedSize: false },
});
