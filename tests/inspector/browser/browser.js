import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

export const output = (name) => join(process.env.OUTPUT, name);

/** A page whose test fails on a script error, or on a request for anything but the page itself. */
export async function open(test, url) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 700 }, offline: true });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}
