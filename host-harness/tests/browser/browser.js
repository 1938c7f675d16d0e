// Makes pages with the `tussle` that $TUSSLE names, and opens them in the Chromium on the PATH.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const checkout = fileURLToPath(new URL("../../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "tussle-page-"));

const QUIET =
  "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: QUIET.split(" "),
});

export async function close() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

export function write(path, text) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
}

export function tussle(...args) {
  const command = process.env.TUSSLE ?? join(checkout, "target/debug/tussle");
  execFileSync(command, args, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
}

/** A page, with all that it has asked for or complained of in `troubles`. */
export async function open(file, options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const address = pathToFileURL(join(folder, file)).href;
  page.troubles = [];
  page.on("request", (request) => request.url() === address || page.troubles.push(request.url()));
  page.on("console", (message) => page.troubles.push(message.text()));
  page.on("pageerror", (error) => page.troubles.push(error.message));
  await page.goto(address);
  return page;
}

/** Waits until what has been asked of a page is drawn. */
export async function drawn(page) {
  await page.waitForSelector(".ready");
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}
