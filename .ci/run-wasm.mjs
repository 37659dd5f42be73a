// Runs the `main` of a wasm32-unknown-unknown program. A panic traps, and so fails this process.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
