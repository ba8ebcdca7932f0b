declare module "virtual:packed-wasm" {
  /** The library's WebAssembly, gzipped, in base 64. */
  const packed: string;
  export default packed;
}
