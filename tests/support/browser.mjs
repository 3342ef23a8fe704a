// Opens pages in Chromium and in Firefox, and uses them as a person would.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, before, describe } from "node:test";
import { pathToFileURL } from "node:url";
import { chromiumPath, firefoxPath, packages, readText, temporaryDirectory, unwait } from "./command.mjs";

const puppeteer = createRequire(import.meta.url)(join(packages, "puppeteer-core"));

// It only keeps a hang from stalling the whole run.
const PATIENCE = 120_000;

// Neither browser may look up the name of another machine.
const LAUNCH = {
  Chromium: {
    executablePath: chromiumPath,
    args: ["--no-sandbox", "--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
  },
  Firefox: {
    browser: "firefox",
    executablePath: firefoxPath,
    extraPrefsFirefox: { "network.dns.disabled": true },
  },
};

export const PHONE = { width: 390, height: 800, hasTouch: true };
export const DESKTOP = { width: 1280, height: 800 };

/** @param {"Chromium" | "Firefox"} name */
export const launchBrowser = (name = "Chromium") => puppeteer.launch({ ...LAUNCH[name], timeout: PATIENCE });

/** An open page. What it lacks is on `page`, which is Puppeteer's. */
export class Tab {
  /** @param {any} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} selector @returns {Promise<string[]>} */
  texts = (selector) => this.page.$$eval(selector, (all) => all.map((each) => each.textContent));

  /** Of the first match, or undefined. @param {string} selector */
  text = async (selector) => (await this.texts(selector))[0];

  /** @param {string} selector */
  click = (selector) => this.page.click(selector);

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses Tab until the focus is on a match. @param {string} selector */
  async tabTo(selector) {
    for (let presses = 0; !(await this.page.$(`:is(${selector}):focus`)); presses++) {
      assert.ok(presses < 60, `Tab does not reach ${selector}`);
      await this.press("Tab");
    }
  }

  /** Waits until an expression is true in the page. @param {string} expression */
  until = (expression) => this.page.waitForFunction(expression, { polling: 20 });

  /** Whether the whole height and the left end of it, or all of it, can be seen without scrolling.
   * @param {string} selector @param {{whole?: boolean}} [options] @returns {Promise<boolean>} */
  isInView(selector, { whole = false } = {}) {
    return this.page.$eval(
      selector,
      (target, isWhole) => {
        const { left, right, top, bottom } = target.getBoundingClientRect();
        const isSeen = (x, y) => target.contains(target.ownerDocument.elementFromPoint(x, y));
        return isSeen(left + 5, top + 4) && isSeen(isWhole ? right - 5 : left + 5, bottom - 4);
      },
      whole,
    );
  }

  /** What axe-core finds serious or critical. @returns {Promise<string[]>} */
  async violations() {
    await this.page.evaluate(`${readText(packages, "axe-core/axe.min.js")};0`);
    const found = JSON.parse(
      await this.page.evaluate("axe.run().then(({ violations }) => JSON.stringify(violations))"),
    );
    return found
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
  }

  /** The controls that are less than 44 px tall. @returns {Promise<string[]>} */
  smallControls = () =>
    this.page.$$eval("button, select, summary, label, input[type=range], input[type=search]", (all) =>
      all.filter(({ offsetHeight: height }) => height && height < 44).map((each) => each.outerHTML),
    );
}

/** @typedef {{viewport?: object, hash?: string, prepare?: (page: any) => Promise<void>, logged?: RegExp}} Opening
 * `logged` is an error that the test causes, and that a browser may log even though the page handles it. */

/** Runs `check` on a file, and clears its storage. The page must then have had no error and no
 * dialog, and have asked for nothing but itself.
 * @param {any} browser @param {string} path @param {(tab: Tab) => Promise<void>} check
 * @param {Opening} [opening] */
export async function withFile(browser, path, check, { viewport = DESKTOP, hash = "", prepare, logged } = {}) {
  const page = await browser.newPage();
  try {
    const url = pathToFileURL(path).href;
    /** @type {string[]} */
    const problems = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => problems.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => logged?.test(error.message) || problems.push(`error: ${error.message}`));
    page.on("dialog", (dialog) => problems.push("dialog") && dialog.dismiss());
    page.on("request", (request) => {
      if (request.url().split("#")[0] !== url && !/^(data|blob|about):/.test(request.url())) problems.push(request.url());
    });
    await page.setViewport(viewport);
    await prepare?.(page);
    await page.goto(url + hash);
    await check(new Tab(page));
    assert.deepEqual(problems, []);
  } finally {
    await page.evaluate("try { localStorage.clear(); } catch {}");
    await page.close();
  }
}

/** @typedef {object} Browser
 * @property {string} name
 * @property {(path: string, check: (tab: Tab) => Promise<void>, opening?: Opening) => Promise<void>} withFile
 * @property {(command: string[], files: string | Record<string, string>, check: (tab: Tab) => Promise<void>,
 *   opening?: Opening) => Promise<void>} withPage the page that a command of unwait writes for a
 *   program, or for the first of several files */

/** Defines a suite for each browser, or for the one in $BROWSER_UNDER_TEST.
 * @param {string} title @param {(browser: Browser) => void} define */
export function inEachBrowser(title, define) {
  for (const name of Object.keys(LAUNCH)) {
    if (name !== (process.env.BROWSER_UNDER_TEST ?? name)) continue;
    describe(`${title}, in ${name}`, () => {
      let browser;
      before(async () => (browser = await launchBrowser(name)));
      after(() => browser.close());
      define({
        name,
        withFile: (path, check, opening) => withFile(browser, path, check, opening),
        withPage(command, program, check, opening) {
          const files = typeof program === "string" ? { "a.js": program } : program;
          const cwd = temporaryDirectory(files);
          const { stderr } = unwait([...command, Object.keys(files)[0], "--html", "page.html"], { cwd });
          assert.doesNotMatch(stderr, /error/);
          return withFile(browser, join(cwd, "page.html"), check, opening);
        },
      });
    });
  }
}
