// Usage: node run-wasm.mjs FILE EXPORT. Calls the export and prints what it returns. A panic fails the process.
import { readFileSync } from "node:fs";

const [file, name] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(file));
console.log(String(instance.exports[name]()));
