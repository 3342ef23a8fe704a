// The playground, opened from disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { it } from "node:test";
import { deflateSync } from "node:zlib";
import { DESKTOP, inEachBrowser, PHONE } from "../support/browser.mjs";
import { root, temporaryDirectory } from "../support/command.mjs";

const { transform } = createRequire(import.meta.url)(join(root, "src/node/wasm.cjs"));
const site = temporaryDirectory({});
execFileSync(process.execPath, [join(root, "src/playground/build.mjs"), site]);

const TWO = "async function one() {\n  await a;\n}\nasync function two() {\n  await b;\n  await c;\n}\n";

/** @typedef {import("../support/browser.mjs").Tab} Tab */

/** @param {string} code @param {Record<string, string>} [settings] */
const linkTo = (code, settings) => `#${new URLSearchParams({ ...settings, code: deflateSync(code).toString("base64url") })}`;

/** @param {Tab} tab */
const settle = (tab) => tab.until("document.body.ariaBusy === 'false'");

/** @param {Tab} tab */
const codeOf = async (tab) => (await tab.texts(".cm-line")).join("\n");

/** @param {Tab} tab @param {string} id @param {string} value */
async function choose(tab, id, value) {
  await tab.page.select(id, value);
  await settle(tab);
}

/** @param {Tab} tab */
async function results(tab) {
  await tab.until("document.querySelector('#run').textContent === 'Run'");
  const [original, lowered] = [await tab.texts("#original-output .line"), await tab.texts("#lowered-output .line")];
  return { original, lowered, verdict: await tab.text("#verdict") };
}

/** @param {Tab} tab */
async function run(tab) {
  await tab.click("#run");
  return results(tab);
}

inEachBrowser("the playground", ({ withFile }) => {
  /** @param {string} hash @param {(tab: Tab) => Promise<void>} check
   * @param {import("../support/browser.mjs").Opening} [opening] */
  const open = (hash, check, opening) =>
    withFile(join(site, "index.html"), (tab) => settle(tab).then(() => check(tab)), { hash, ...opening });

  it("shows the output, its size and the states as code is typed, by keyboard alone", () =>
    open(linkTo(""), async (tab) => {
      const code = "f = async () => g(await 1, await 2)";
      await tab.tabTo(".cm-content");
      await tab.page.keyboard.type(code);
      await settle(tab);
      const expected = transform(code).code;
      assert.equal(await tab.text("#output .line"), expected.split("\n")[0]);
      assert.match(await tab.text("#size"), new RegExp(`^${expected.length.toLocaleString("en")} bytes, [\\d,]+ gzipped$`));
      assert.equal((await tab.texts(".state")).length, 3);
      await tab.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft");
      assert.match(await tab.text("#status"), /^“await”, line 1\. State 2/);
      assert.ok((await tab.texts("#output .linked")).includes("yield"));
      await tab.tabTo("#states");
      await tab.press("Home");
      assert.match(await tab.text("#status"), /^State 1/);
    }));

  it("links the editor, the output and the states", () =>
    open(linkTo(TWO, { form: "state-machine" }), async (tab) => {
      assert.equal(await tab.text("#states-card h2"), "States of one");
      await tab.page.hover(".cm-line:nth-child(6) .keyword");
      assert.equal(await tab.text("#states-card h2"), "States of two");
      assert.match((await tab.texts("#output .lit")).join(), /resume = 3; return c/);
      await tab.page.hover('[data-state="1"]');
      assert.ok((await tab.texts(".cm-line.lit")).includes("  await b;"));
    }));

  it("keeps what was tapped while the page is scrolled", () => {
    const check = async (/** @type {Tab} */ tab) => {
      await tab.page.tap(".cm-line:nth-child(6) .keyword");
      await tab.until("/Pinned/.test(document.querySelector('#status').textContent)");
      await tab.page.$eval("#states", (pane) => pane.scrollIntoView());
      assert.deepEqual(await tab.texts("#output .linked"), ["yield"]);
      assert.deepEqual(await tab.texts(".state.lit .name"), ["state 2"]);
    };
    return open(linkTo(TWO), check, { viewport: PHONE });
  });

  it("lowers for each target in the menu, and in each form", () =>
    open(linkTo("f = async () => await a ?? b;"), async (tab) => {
      for (const target of (await tab.texts("#target optgroup option"))) {
        await choose(tab, "#target", target);
        const expected = transform("f = async () => await a ?? b;", { target }).code;
        assert.equal(await tab.text("#output .line"), expected.split("\n")[0], target);
      }
      await choose(tab, "#target", "esnext");
      await choose(tab, "#form", "generator");
      assert.match(await tab.text("#output .line"), /yield/);
      await choose(tab, "#form", "state-machine");
      assert.match(await tab.text("#output"), /case 2:/);
    }));

  it("shows an error in place, until it is mended", () =>
    open(linkTo('function f() {\n  "😀"; await g();\n}'), async (tab) => {
      assert.deepEqual(await tab.texts(".cm-lintRange-error"), ["await"]);
      assert.match(await tab.text("#messages"), /^input\.js:2:8: error: /);
      assert.match((await run(tab)).verdict, /has an error/);
      await tab.page.focus(".cm-content");
      await tab.page.keyboard.type("async ");
      await settle(tab);
      assert.deepEqual(await tab.texts(".cm-lintRange-error, #messages:not([hidden])"), []);
    }));

  it("runs each example alike before and after lowering", () =>
    open("", async (tab) => {
      for (const [index, title] of (await tab.texts("#examples option:enabled")).entries()) {
        await choose(tab, "#examples", title);
        await choose(tab, "#target", index % 2 ? "es2015" : "es5");
        const { original, lowered, verdict } = await run(tab);
        assert.equal(verdict, "The same output.", title);
        assert.deepEqual(lowered, original);
        assert.ok(original.length > 1 && !original.join().includes("Uncaught"), title);
      }
    }));

  it("links and runs TypeScript", () =>
    open(linkTo("enum E { A }\nasync function f(a: E) { console.log(await (a as number)); }\nf(E.A);", { language: "ts" }), async (tab) => {
      await tab.page.hover(".cm-line .keyword::-p-text(await)");
      assert.ok((await tab.texts("#output .linked")).includes("yield"));
      assert.deepEqual(await run(tab), { original: ["0"], lowered: ["0"], verdict: "The same output." });
    }));

  it("keeps the code and the settings in the address, and Back undoes an example", () =>
    open(linkTo(""), async (tab) => {
      await tab.page.focus(".cm-content");
      await tab.page.keyboard.type("é = a?.b");
      await choose(tab, "#target", "es2019");
      await tab.page.reload();
      await settle(tab);
      assert.equal(await codeOf(tab), "é = a?.b");
      assert.doesNotMatch(await tab.text("#output"), /\?\./);
      await choose(tab, "#examples", "for await");
      assert.match(await codeOf(tab), /for await/);
      await tab.page.evaluate("history.back()");
      await tab.until("document.querySelector('.cm-line').textContent === 'é = a?.b'");
    }));

  it("takes any target from a link, and says what is wrong with a bad link", async () => {
    await open(linkTo("a ** b", { target: "chrome50,firefox60" }), async (tab) => assert.match(await tab.text("#output"), /pow/));
    await open(linkTo("a", { target: "<img src=x>", form: "other" }), async (tab) => {
      assert.match(await tab.text("#messages"), /unknown target `<img src=x>`/);
    });
    const isDamaged = async (/** @type {Tab} */ tab) => assert.match(await tab.text("#messages"), /damaged/);
    await open(linkTo(TWO).slice(0, -9), isDamaged, { logged: /ReadableStream/ });
  });

  it("runs the code of a link only when asked, with timers, modules and failures", () => {
    const code = `setTimeout(() => { console.log("%s!", "late", { a: [1] }); Promise.reject(new Error("no")); }, 50);
      console.log(await "<b>early</b>");`;
    const check = async (/** @type {Tab} */ tab) => {
      assert.deepEqual(await tab.texts("iframe, #runs .line"), []);
      const lines = ["<b>early</b>", "late! { a: [ 1 ] }", "Unhandled rejection: Error: no"];
      assert.deepEqual(await run(tab), { original: lines, lowered: lines, verdict: "The same output." });
    };
    return open(linkTo(code), check, { logged: /^Error: no$/ });
  });

  it("marks where the two runs differ", () =>
    open(linkTo('console.log("a"); console.log(String(async () => await 1));'), async (tab) => {
      assert.equal((await run(tab)).verdict, "They differ from line 2.");
      assert.equal((await tab.texts("#runs .lit")).length, 2);
    }));

  it("is not frozen by a loop, whether or not it prints", async () => {
    await open(linkTo('console.log("start"); for (;;);'), async (tab) => {
      await tab.click("#run");
      await tab.until("document.querySelectorAll('#runs .line').length === 2");
      await tab.click("#run");
      assert.deepEqual((await results(tab)).lowered, ["start", "Stopped."]);
      assert.deepEqual(await tab.texts("iframe"), []);
    });
    await open(linkTo("for (;;) console.log(1);"), async (tab) => {
      assert.equal((await run(tab)).original.at(-1), "Stopped after 2000 lines.");
    });
  });

  it("gives a program neither the page nor its storage", () =>
    open(linkTo('console.log(typeof document, origin); indexedDB.open("a");'), async (tab) => {
      const { original } = await run(tab);
      assert.equal(original[0], "undefined null");
      assert.match(original[1], /^Uncaught SecurityError/);
    }));

  for (const viewport of [PHONE, DESKTOP]) {
    it(`fits ${viewport.width} px, and axe-core finds nothing serious in either theme`, () => {
      const check = async (/** @type {Tab} */ tab) => {
        await run(tab);
        await tab.click(".cm-line .keyword::-p-text(await)");
        assert.ok(await tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
        if (viewport === PHONE) assert.deepEqual(await tab.smallControls(), []);
        assert.deepEqual(await tab.violations(), []);
        await tab.click("#theme");
        assert.deepEqual(await tab.violations(), []);
      };
      return open("", check, { viewport });
    });
  }
});
