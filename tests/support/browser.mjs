// Opens pages in Chromium.
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromiumPath, packages } from "./command.mjs";

const { chromium } = createRequire(import.meta.url)(join(packages, "playwright-core"));

export function launchBrowser() {
  return chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** `problems` collects the page's errors, its dialogs, and its requests for anything but itself.
 * @param {any} browser @param {string} path @param {object} [options] for the page's context */
export async function openPage(browser, path, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const url = pathToFileURL(path).href;
  /** @type {string[]} */
  const problems = [];
  page.setDefaultTimeout(120_000);
  page.on("console", (message) => problems.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => problems.push("dialog") && dialog.dismiss());
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  await page.goto(url);
  return { page, problems };
}
