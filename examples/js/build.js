// Builds rules/dolphin.wasm. In a map of your own: tussle wit > rules.wit

import { readFile, writeFile } from "node:fs/promises";
import { componentize } from "@bytecodealliance/componentize-js";

const WIT = "../../wit/rules.wit";

const { component } = await componentize({
  sourcePath: "rules/dolphin.js",
  witWorld: (await readFile(WIT, "utf8")) + (await readFile("rules/dolphin.wit", "utf8")),
  worldName: "dolphin",
  disableFeatures: ["http", "fetch-event"],
});
await writeFile("rules/dolphin.wasm", component);
