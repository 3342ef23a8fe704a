// The pages of `trace` and `inspect`, in Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { launchBrowser, openPage } from "../support/browser.mjs";
import { readText, root, temporaryDirectory, unwait } from "../support/command.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const BREAKFAST = readText(root, "examples/breakfast.js");
const MARKUP = `</script><script>alert(1)</script><!--<script><img src=x onerror=alert(2)>&amp;`;

/** Runs `check` on the page of a program, which must then have had no problem.
 * @param {string[]} command @param {string} code @param {(page: any) => Promise<void>} check
 * @param {{name?: string, context?: object}} [options] */
async function withPage(command, code, check, { name = "a.js", context } = {}) {
  const cwd = temporaryDirectory({ [name]: code });
  const { status, stderr } = unwait([...command, name, "--html", "page.html"], { cwd });
  assert.equal(status, 0, stderr);
  const { page, problems } = await openPage(browser, join(cwd, "page.html"), context);
  await check(page);
  assert.deepEqual(problems, []);
  await page.close();
}

/** @param {any} page @param {string} selector @returns {Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();

/** @param {any} page */
const stepOf = async (page) => Number(await page.inputValue("#slider"));

describe("the trace page", () => {
  it("shows the line, the stack, the phase, the queues and the output of a step", () =>
    withPage(["trace"], BREAKFAST, async (page) => {
      const shown = (/** @type {string} */ id) => texts(page, `#${id} li span`);
      await page.locator("#slider").fill("4");
      assert.deepEqual(await shown("stack"), ["(anonymous)", "sleep()", "make()", "(script)"]);
      await page.click('#source [data-line="17"]');
      assert.deepEqual(await texts(page, "#source .lit"), ['console.log("the script ends");']);
      assert.deepEqual(await shown("ticks"), ['() => console.log("tick")']);
      assert.deepEqual(await shown("microtasks"), ['() => console.log("microtask")']);
      assert.deepEqual(await shown("tasks"), ['() => console.log("immediate")']);
      assert.deepEqual(await shown("timers"), [
        "resolve #4, after 100 ms",
        "resolve #2, after 200 ms",
      ]);
      assert.equal((await shown("awaits")).length, 2);
      assert.equal(await page.textContent("#output"), "start toast\nstart tea\nthe script ends\n");

      for (let i = 0; i < 4; i++) await page.keyboard.press("PageDown");
      await page.keyboard.press("ArrowLeft");
      assert.deepEqual(await texts(page, "#phases [aria-current]"), ["timers"]);
      assert.deepEqual(await shown("tasks"), ["resolve #4, after 100 ms"]);
      assert.deepEqual(await shown("timers"), ["resolve #2, after 200 ms"]);

      await page.click("#last");
      assert.equal(
        await page.textContent("#output"),
        unwait(["run", "--virtual-time", "-e", BREAKFAST]).stdout,
      );
      assert.deepEqual(await texts(page, ".queue:not(.stack) li"), []);
    }));

  it("steps forward and back with buttons, keys and the slider", () =>
    withPage(["trace"], BREAKFAST, async (page) => {
      const start = await page.textContent("main");
      const last = Number(await page.getAttribute("#slider", "max"));
      for (const [control, step] of [
        ["#back", 1],
        ["#forward", 2],
        ["ArrowRight", 3],
        ["ArrowLeft", 2],
        ["End", last],
        ["#forward", last],
        ["#back", last - 1],
        ["Home", 1],
        ["PageDown", 15],
        ["#caption a", 13],
        ["#first", 1],
      ]) {
        await (control.startsWith("#") ? page.click(control) : page.keyboard.press(control));
        assert.equal(await stepOf(page), step, control);
      }
      assert.equal(await page.textContent("main"), start);
      await page.click("#play");
      await page.waitForSelector('#log [aria-current]:not([data-step="1"])');
    }));

  // What keeps it quick is that a step draws only a few rows, however long the queues are.
  it("stays small with more than 100,000 steps", () =>
    withPage(
      ["trace", "--timeout", "200"],
      "for (let i = 0; i < 34000; i++) setImmediate(() => console.log(i));",
      async (page) => {
        assert.ok(Number(await page.getAttribute("#slider", "max")) > 100_000);
        for (const step of ["34001", "70000", "100000"]) {
          await page.locator("#slider").fill(step);
          await page.keyboard.press("ArrowRight");
          assert.equal(await stepOf(page), Number(step) + 1);
          assert.ok((await page.locator("body *").count()) < 1000);
        }
        assert.match(await page.textContent("#output"), /\n32997\n32998\n$/);
      },
    ));

  it("says that it was cut, and has frames instead of ticks in a browser", () =>
    withPage(
      ["trace", "--max-steps", "9", "--loop", "browser"],
      "setInterval(() => {})",
      async (page) => {
        assert.match(await page.textContent("#summary"), /cut after 9 steps/);
        assert.deepEqual(
          [await page.isVisible("#ticks"), await page.isVisible("#frames")],
          [false, true],
        );
      },
    ));
});

describe("the inspect page", () => {
  it("lights up the lowered code from the source, and back", () =>
    withPage(["inspect"], BREAKFAST, async (page) => {
      await page.hover('#source span:text-is("await")');
      assert.deepEqual(await texts(page, "#generator .linked"), ["yield"]);
      assert.match((await texts(page, "#machine .lit")).join(), /resume = 2; return sleep\(ms\)/);
      await page.hover('#machine span:text-is("sleep")');
      assert.deepEqual(await texts(page, "#source .linked"), ["sleep"]);
      assert.deepEqual(await texts(page, "#source .lit"), ["  await sleep(ms);"]);
      await page.hover("h1");
      assert.deepEqual(await texts(page, ".lit"), []);
    }));

  it("draws the states, and links them to their code", () =>
    withPage(["inspect"], BREAKFAST, async (page) => {
      assert.deepEqual(await texts(page, ".state .kept"), ["", "keeps dish"]);
      assert.equal(await page.locator(".edge.resume").count(), 1);
      await page.hover('[data-state="2"]');
      assert.match((await texts(page, "#source .lit")).join(), /is ready/);
      assert.doesNotMatch((await texts(page, "#machine .lit")).join(), /start/);
      await page.selectOption("#function", { index: 1 });
      assert.match(await page.textContent("#generator"), /function _uw_spawn/);
    }));

  it("opens for a file without code", () =>
    withPage(["inspect"], "", async (page) => assert.equal(await page.textContent("#source"), "")));
});

for (const command of ["trace", "inspect"]) {
  it(`the ${command} page shows markup as text`, () => {
    const name = "<img src=x onerror=alert(3)>.js";
    const code = `({ async "${MARKUP}"() { console.log(await "${MARKUP}"); } })["${MARKUP}"]();`;
    const check = async (/** @type {any} */ page) => {
      await page.keyboard.press("End");
      assert.ok((await page.textContent("#source")).includes(`await "${MARKUP}"`));
      assert.ok(
        (await page.textContent(command === "trace" ? "#output" : "#function")).includes(MARKUP),
      );
      assert.equal(await page.textContent("#title"), name);
      assert.deepEqual(
        [await page.locator("img").count(), await page.locator("script").count()],
        [0, 2],
      );
    };
    return withPage([command], code, check, { name });
  });

  it(`the ${command} page fits a narrow screen, and is dark or light`, () => {
    const check = async (/** @type {any} */ page) => {
      const red = async () =>
        parseInt((await page.evaluate("getComputedStyle(document.body).backgroundColor")).slice(4));
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
      assert.ok((await red()) < 50);
      await page.click("#theme");
      assert.ok((await red()) > 200);
    };
    const context = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
    return withPage([command], BREAKFAST, check, { context });
  });
}
