/** esbuild puts the file's bytes in the bundle. */
declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
