import assert from "node:assert/strict";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { open, output } from "./browser.js";

const scene = (t, name) => open(t, pathToFileURL(output(`${name}.html`)).href);
const names = (page) => page.locator(".row .name").allTextContents();
const row = (page, name) => page.locator(".row").getByText(name, { exact: true }).first();
const tab = (page, name) => page.getByRole("button", { name }).click();
const lines = async (locator) => (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
const findings = (page) => lines(page.locator(".need > :last-child"));
const shows = (page, name) => page.locator("h2").getByText(name, { exact: true }).waitFor();

test("each field shows its provider, and why", async (t) => {
  const page = await scene(t, "crypt");
  await row(page, "goblin").click();
  assert.deepEqual(await findings(page), [
    "Health on /crypt/patrol/goblin is on the same object",
    "nothing no match in its own object",
    "Team on /crypt is on the nearest ancestor that has one, 2 levels up",
    "Mixer is a global, and provides dyn Audio; no object on the way up has one",
    "Director on /crypt is a global",
  ]);
  await row(page, "club").click();
  assert.deepEqual(await findings(page), [
    "Health on /crypt/patrol/goblin is on the parent",
    "Team on /crypt is on an ancestor, 3 levels up",
  ]);
});

test("a link leads to the provider and its users, and the back button returns", async (t) => {
  const page = await scene(t, "crypt");
  await row(page, "goblin").click();
  await page.getByRole("link", { name: "Team" }).click();
  await shows(page, "crypt");
  assert.deepEqual(await lines(page.locator(".chosen .users li")), [
    "Brain.team on /crypt/patrol/goblin",
    "Weapon.teams on /crypt/patrol/goblin/club",
    "Brain.team on /crypt/patrol/archer",
    "Brain.team on /crypt/vault/lich",
  ]);
  await page.goBack();
  await shows(page, "goblin");
});

test("managers are listed in waking order, with their parameters", async (t) => {
  const page = await scene(t, "crypt");
  await tab(page, "Managers");
  assert.deepEqual(await names(page), ["Settings", "Mixer", "Achievements", "Torches", "Director", "Pathfinder"]);
  await row(page, "Mixer").click();
  assert.deepEqual(await lines(page.locator(".need")), ["_settings: Dep<Settings> parameter of open_mixer() Settings is a global"]);
});

test("what a save leaves out is listed, after what blocks it", async (t) => {
  const page = await scene(t, "crypt");
  await tab(page, "Not saved");
  assert.deepEqual(await names(page), ["Settings", "Mixer", "Pathfinder", "hud"]);
  assert.deepEqual(await lines(page.locator(".row .badge")), ["separate", "service", "service", "transient"]);

  const blocked = await scene(t, "hostile");
  await tab(blocked, "Not saved");
  assert.deepEqual((await lines(blocked.locator(".row .badge"))).slice(5, 7), ["blocks saving", "separate"]);
});

test("search finds objects by name, type and id", async (t) => {
  const page = await scene(t, "crypt");
  const cases = { LICH: ["lich"], weapon: ["sword", "club"], "#1": ["root"], "brain shield": ["archer"], dragon: [] };
  for (const [query, expected] of Object.entries(cases)) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual(await names(page), expected);
  }
});

test("the tree folds and is walked by mouse and by keys", async (t) => {
  const page = await scene(t, "crypt");
  await page.locator(".row", { hasText: "crypt" }).getByRole("button").click();
  for (const key of ["ArrowDown", "ArrowLeft"]) await page.keyboard.press(key);
  assert.deepEqual(await names(page), ["root", "player", "crypt", "hud", "score"]);
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await shows(page, "sword");
});

test("names stay text", async (t) => {
  const page = await scene(t, "hostile");
  const expected = [
    "</script><script>window.broken = true</script>",
    "<!--<script>",
    "<img src=x onerror='window.broken = true'>",
    '"quoted" \\ &amp; `${1}` 龍 🐉',
    "two\\nlines\\u{1b}[2J\\u{0}",
    "\\u{202e}turned",
  ];
  assert.deepEqual((await names(page)).slice(1), expected);
  for (const name of expected) {
    await row(page, name).click();
    assert.equal(await page.locator("h3 bdi").first().textContent(), `u8 “${name}”`);
    assert.equal(await page.locator("img").count(), 0);
  }
  assert.equal(await page.evaluate(() => window.broken), undefined);
});

test("10,000 objects need few elements, and each can be reached", async (t) => {
  const page = await scene(t, "crowd");
  await page.getByRole("searchbox").fill("goblin 9999");
  await page.keyboard.press("Enter");
  await shows(page, "goblin 9999");
  await page.getByRole("link", { name: "Mixer" }).click();
  await page.getByText("Used by 10,001 fields").waitFor();
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await page.locator(".users li").count(), 205);
  assert.ok((await page.locator("*").count()) < 2000);
});

test("the end of a chain 100,000 deep can be scrolled to and read", async (t) => {
  const page = await scene(t, "chain");
  await page.locator(".row", { hasText: "link 1" }).getByRole("button").click();
  await page.mouse.wheel(0, 10_000_000);
  await row(page, "link 100000").click();
  assert.equal((await findings(page))[2], "Team on /anchor is on the nearest ancestor that has one, 100,000 levels up");
  assert.ok((await page.locator("*").count()) < 2000);
});
