import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { open, output } from "./browser.js";

const HOSTILE = 'text (optional, named "]; x --> y\\n<img src=x> %%{init: {}}%% **b** $$x$$ \\N &lt; #35; |\\)';
const NODES = [
  ...["Achievements", "Brain", "Director", "Health", "Mixer", "Pathfinder", "ScoreLabel", "Settings"],
  ...["Shield", "Sign", "String", "Team", "Torches", "Weapon", "dyn Audio"],
];

async function check(page, nodes, edges) {
  assert.deepEqual((await page.locator(nodes).allTextContents()).sort(), NODES);
  const labels = await page.locator(edges).allTextContents();
  for (const label of [HOSTILE, "_settings (global)", "provided by"]) assert.ok(labels.includes(label), labels.join("\n"));
  assert.equal(await page.locator("img").count(), 0);
}

test("Graphviz draws each type, and names as they are written", async (t) => {
  const page = await open(t, "about:blank");
  await page.setContent(execFileSync("dot", ["-Tsvg", output("types.dot")], { encoding: "utf8" }).replaceAll("&#160;", " "));
  await check(page, ".node text", ".edge text");
});

test("Mermaid draws each type, and names as they are written", async (t) => {
  const page = await open(t, "about:blank");
  await page.addScriptTag({ path: "node_modules/mermaid/dist/mermaid.min.js" });
  await page.evaluate(async (text) => {
    document.body.innerHTML = (await mermaid.render("graph", text)).svg;
  }, readFileSync(output("types.mmd"), "utf8"));
  await check(page, ".nodeLabel", "span.edgeLabel");
});
