// The page of `trace`.
import assert from "node:assert/strict";
import { it } from "node:test";
import { inEachBrowser, PHONE } from "../support/browser.mjs";
import { readText, root, unwait } from "../support/command.mjs";

/** @typedef {import("../support/browser.mjs").Tab} Tab */

const BREAKFAST = readText(root, "examples/breakfast.js");

/** @param {Tab} tab */
const stepOf = async (tab) => Number(/\d+/.exec(await tab.text("#position")));

/** As by typing it into the address. @param {Tab} tab @param {number} step */
async function goTo(tab, step) {
  await tab.page.evaluate(`location.hash = ${step}`);
  await tab.until(`slider.value == ${step}`);
}

/** Steps on until the caption matches. @param {Tab} tab @param {RegExp} caption */
async function stepTo(tab, caption) {
  for (let steps = 0; steps === 0 || !caption.test(await tab.text("#what")); steps++) {
    assert.ok(steps < 100, `no step is ${caption}`);
    await tab.press("ArrowRight");
  }
}

/** @param {Tab} tab @param {string} id */
const listed = (tab, id) => tab.texts(`#${id} li span`);

/** @param {Tab} tab @param {string} id */
const countOf = (tab, id) => tab.text(`section:has(> #${id}) .count`);

inEachBrowser("the trace page", ({ withPage }) => {
  it("shows the line, the stack, the phase, the queues and the output of a step", () =>
    withPage(["trace"], BREAKFAST, async (tab) => {
      await goTo(tab, 4);
      assert.deepEqual(await listed(tab, "stack"), ["(anonymous)", "sleep()", "make()", "(script)"]);
      await tab.click('#source [data-line="17"]');
      assert.deepEqual(await tab.texts("#source .lit"), ['console.log("the script ends");']);
      assert.deepEqual(await listed(tab, "ticks"), ['() => console.log("tick")']);
      assert.deepEqual(await listed(tab, "microtasks"), ['() => console.log("microtask")']);
      assert.deepEqual(await listed(tab, "tasks"), ['() => console.log("immediate")']);
      assert.deepEqual(await listed(tab, "timers"), ["resolve #4, after 100 ms", "resolve #2, after 200 ms"]);
      assert.equal(await countOf(tab, "awaits"), "2");
      assert.deepEqual(await tab.texts("#output .line"), ["start toast", "start tea", "the script ends"]);

      await tab.press("PageDown", "PageDown", "PageDown", "PageDown", "ArrowLeft");
      assert.deepEqual(await tab.texts("#phases [aria-current]"), ["timers"]);
      assert.deepEqual(await listed(tab, "tasks"), ["resolve #4, after 100 ms"]);
      assert.deepEqual(await listed(tab, "timers"), ["resolve #2, after 200 ms"]);

      await tab.click("#last");
      const { stdout } = unwait(["run", "--virtual-time", "-e", BREAKFAST]);
      assert.deepEqual(await tab.texts("#output .line"), stdout.trimEnd().split("\n"));
      assert.deepEqual(await tab.texts(".queue:not(.stack) li"), []);
    }));

  it("steps with buttons and keys", () =>
    withPage(["trace"], BREAKFAST, async (tab) => {
      const start = await tab.text("main");
      const last = await tab.page.evaluate("Number(slider.max)");
      for (const [control, step] of [
        ["#back", 1], ["#forward", 2], ["ArrowRight", 3], ["ArrowLeft", 2], ["End", last], ["#forward", last],
        ["#back", last - 1], ["Home", 1], ["PageDown", 15], ["#cause", 13], ["#first", 1],
      ]) {
        await (control.startsWith("#") ? tab.click(control) : tab.press(control));
        await tab.until(`slider.value == ${step}`);
      }
      assert.equal(await tab.text("main"), start);
    }));

  it("can be used by keyboard alone", () =>
    withPage(["trace"], BREAKFAST, async (tab) => {
      await tab.tabTo("#forward");
      await tab.press("Enter", " ");
      await tab.tabTo("#speed");
      await tab.press("ArrowDown");
      assert.equal(await tab.page.evaluate("speed.value"), "3");
      await tab.tabTo("#slider");
      await tab.press("ArrowUp");
      assert.equal(await stepOf(tab), 4);
      await tab.tabTo('#log [data-step="6"]');
      await tab.press("Enter");
      await tab.until("slider.value == 6");
      await tab.press("ArrowRight");
      assert.equal(await tab.page.evaluate("document.activeElement.dataset.step"), "7");
    }));

  it("keeps its step and its controls when tapped and then scrolled", () => {
    const check = async (/** @type {Tab} */ tab) => {
      await tab.page.tap('#source [data-line="7"]');
      await tab.until("slider.value == 3");
      await tab.page.evaluate("scrollTo(0, 9999)");
      assert.deepEqual(await tab.texts("#source .lit"), ['  console.log("start", dish);']);
      assert.ok(await tab.isInView("#forward"));
    };
    return withPage(["trace"], BREAKFAST, check, { viewport: PHONE });
  });

  it("has its step in the address, and follows the address and Back", () => {
    const check = async (/** @type {Tab} */ tab) => {
      assert.equal(await stepOf(tab), 12);
      await tab.press("ArrowRight");
      await tab.until("location.hash === '#13'");
      await tab.page.reload();
      assert.equal(await stepOf(tab), 13);
      await tab.press("ArrowRight", "ArrowRight");
      await tab.click("#cause");
      await tab.until("slider.value == 13");
      await tab.click('#source [data-line="9"]');
      await tab.page.evaluate("history.back()");
      await tab.until("slider.value == 13");
      await tab.page.evaluate("history.back()");
      await tab.until("slider.value == 15");
      await tab.page.evaluate("location.hash = 999");
      await tab.until("location.hash === `#${slider.max}`");
    };
    return withPage(["trace"], BREAKFAST, check, { hash: "#12" });
  });

  it("plays at the speed that is chosen", () =>
    withPage(["trace"], BREAKFAST, async (tab) => {
      await tab.page.evaluate(`delays = []; const set = setInterval;
        setInterval = (step, delay) => (delays.push(delay), set(step, delay)); 0`);
      await tab.press("p");
      await tab.page.select("#speed", "40");
      await tab.until("slider.value === slider.max && play.textContent === 'Play'");
      assert.deepEqual(await tab.page.evaluate("delays.slice(0, 2)"), [700, 17.5]);
    }));

  it("lists a generator at its yield, and nothing for a for await that is over", () => {
    const code = `async function* count() {
        yield 1;
      }
      (async () => {
        for await (const n of count()) console.log(n);
        for await (const y of [Promise.resolve(1), 2]);
      })();`;
    return withPage(["trace"], code, async (tab) => {
      await stepTo(tab, /prints 1/);
      assert.deepEqual(await tab.texts("#awaits li"), ["count()yield, line 2"]);
      await tab.press("End");
      assert.deepEqual(await tab.texts("#awaits li"), []);
    });
  });

  it("lights a throw, names the promise without a handler, and leads from a finding to its places", () =>
    withPage(["trace"], `async function save() {\n  await 0;\n  throw "full";\n}\nsave();`, async (tab) => {
      assert.equal(await tab.text("#problems summary"), "save(), called at line 5, was never awaited.");
      assert.ok(await tab.isInView("#problems summary"));
      await stepTo(tab, /^throw "full"/);
      assert.deepEqual(await tab.texts("#source .lit"), ['  throw "full";']);
      await stepTo(tab, /promise #1, rejected with "full", has no handler/);
      assert.deepEqual(await tab.texts("#source .lit"), ["save();"]);
      await tab.click("#problems li:last-child button");
      assert.equal(await tab.text("#what"), 'throw "full"');
    }));

  it("shows a deadlock, with its functions still suspended", () => {
    const code = "async function one() { await 0; await b; }\nasync function two() { await a; }\nconst a = one(), b = two();";
    return withPage(["trace"], code, async (tab) => {
      assert.match(await tab.text("#problems"), /^\s*Deadlock: one\(\) and two\(\).*a\.js:2 two\(\) awaits one\(\)/);
      await tab.press("End");
      assert.equal(await countOf(tab, "awaits"), "2");
    });
  });

  it("lists tasks in the order in which they run, and I/O while it is in progress", () => {
    const code = `require("fs").readFile(__filename, () => {
      setTimeout(function late() {});
      setImmediate(function soon() {});
      for (const end = Date.now() + 5; Date.now() < end; );
      console.log("both are due");
    });`;
    return withPage(["trace"], code, async (tab) => {
      await stepTo(tab, /task runs/);
      assert.match((await listed(tab, "operations")).join(), /^on .*a\.js$/);
      await stepTo(tab, /both are due/);
      assert.deepEqual(await listed(tab, "tasks"), ["soon()", "late(), after 1 ms"]);
      assert.deepEqual(await listed(tab, "operations"), []);
    });
  });

  it("tells files apart, and steps over dependencies unless asked", () => {
    const files = {
      "index.js": `require("./db"); require("x");`,
      "db/index.js": "setImmediate(function own() {});",
      "node_modules/x/index.js": "setImmediate(function theirs() {}); setImmediate(() => {});",
    };
    return withPage(["trace"], files, async (tab) => {
      await tab.press("ArrowRight");
      assert.equal(await tab.text("#file"), "db/index.js");
      await tab.press("ArrowRight");
      assert.equal(await stepOf(tab), 5);
      assert.deepEqual(await tab.texts("#tasks li"), ["own()immediate", "2 inside dependencies"]);
      await tab.click("#all");
      await tab.press("ArrowLeft", "ArrowLeft");
      assert.equal(await tab.text("#what"), "immediate queued theirs()");
      assert.equal(await tab.text("#file"), "x/index.js");
    });
  });

  // What keeps a step quick is that it draws only a few rows, however long the lists are.
  it("stays small in a module of 6,000 lines, all of which can be reached", () => {
    const files = { "a.js": `require("./big.js");`, "big.js": `${"exports.n = [1, 2];\n".repeat(5999)}setImmediate(() => {});` };
    return withPage(["trace"], files, async (tab) => {
      await tab.press("ArrowRight");
      assert.ok(await tab.isInView('#source .lit[data-line="6000"]'));
      assert.ok((await tab.texts("body *")).length < 1500);
      await tab.page.$eval("#source", (pane) => (pane.scrollTop = 0));
      await tab.page.waitForSelector('#source [data-line="1"]');
      assert.ok(await tab.isInView('#source [data-line="1"]'));
    });
  });

  it("stays small with 100,000 steps, shows the item of a step, and reaches all output", () => {
    const code = "for (let i = 0; i < 34000; i++) setImmediate(() => console.log(i));";
    return withPage(["trace", "--timeout", "200"], code, async (tab) => {
      await goTo(tab, 20001);
      assert.equal(await countOf(tab, "tasks"), "20,000");
      assert.ok(await tab.isInView("#tasks .fresh"));
      await goTo(tab, 100001);
      assert.ok((await tab.texts("body *")).length < 1000);
      assert.equal(await tab.text("#output .line:last-child"), "32998");
      assert.ok(await tab.isInView("#output .line:last-child"));
      await tab.page.$eval("#output", (pane) => (pane.scrollTop = 0));
      await tab.until("output.querySelector('.line').textContent === '0'");
    });
  });

  it("reaches both ends of more output than a browser can lay out", () =>
    withPage(["trace"], `console.log("first" + "\\n".repeat(1e6) + "last")`, async (tab) => {
      await tab.press("End");
      assert.equal(await tab.text("#output .line:last-child"), "last");
      assert.ok(await tab.isInView("#output .line:last-child"));
      await tab.page.$eval("#output", (pane) => (pane.scrollTop = 0));
      await tab.until("output.querySelector('.line').textContent === 'first'");
    }));

  it("shows the link of a long caption at 1024 px", () => {
    const code = `setTimeout(function ${"long".repeat(20)}() {}, 1000)`;
    const check = async (/** @type {Tab} */ tab) => {
      await stepTo(tab, /timer fires/);
      assert.ok(await tab.isInView("#cause", { whole: true }));
    };
    return withPage(["trace"], code, check, { viewport: { width: 1024, height: 768 } });
  });

  it("says at the top that it was cut, and has frames instead of ticks in a browser", () => {
    const check = async (/** @type {Tab} */ tab) => {
      assert.match(await tab.text("#cut"), /cut after 9 steps/);
      assert.ok(await tab.isInView("#cut"));
      assert.deepEqual(await tab.texts(".queue[hidden] h2"), ["nextTick queue 0"]);
    };
    const command = ["trace", "--max-steps", "9", "--loop", "browser"];
    return withPage(command, "setInterval(() => {})", check, { viewport: PHONE });
  });

  it("lights the right line after U+2028, and shows control characters as pictures", () =>
    withPage(["trace"], `"a\u2028b\x01";\r\nconsole.log("\\x1b[2J\\0");`, async (tab) => {
      await tab.press("ArrowRight");
      assert.deepEqual(await tab.texts("#source .line"), ['"a\ufffdb␁";', 'console.log("\\x1b[2J\\0");']);
      assert.match(await tab.text("#source .lit"), /^console/);
      assert.deepEqual([await tab.text("#output"), await tab.text("#what")], ["␛[2J␀", "prints ␛[2J␀"]);
    }));
});
