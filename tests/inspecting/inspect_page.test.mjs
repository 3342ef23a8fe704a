// The page of `inspect`, used by mouse, finger and keyboard.
import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";
import { inEachBrowser, PHONE } from "../support/browser.mjs";
import { readText, repeat, root, temporaryDirectory, unwait } from "../support/command.mjs";

const BREAKFAST = readText(root, "examples/breakfast.js");

const NESTED = `async function deep() {
${repeat(8, (depth) => `try {\n${repeat(4, (index) => `  await step(${depth}, ${index});\n`)}`)}\
${repeat(8, (depth) => `} catch (error) { log(error); } finally {\n  await undo(${depth});\n}\n`)}}`;

const SEVERAL = `async function first() {\n${repeat(50, (index) => `  await one(${index});\n`)}}
async function second() {\n${repeat(50, (index) => `  await two(${index});\n`)}}
app.get("/users", async () => await users()); app.get("/posts", async () => await posts());
`;

/** @typedef {import("../support/browser.mjs").Tab} Tab */

/** @param {Tab} tab @returns {Promise<number[]>} */
const litStates = ({ page }) => page.$$eval(".state.lit", (all) => all.map((each) => Number(each.dataset.state)));

/** @param {Tab} tab @returns {Promise<string[]>} */
const arrows = ({ page }, selector = ".way") =>
  page.$$eval(selector, (all) => all.map(({ dataset, classList }) => `${dataset.from} ${classList[1]} ${dataset.to}`).sort());

/** @param {Tab} tab @returns {Promise<string>} */
const chosen = ({ page }) => page.$eval("#function", (menu) => menu.value);

inEachBrowser("the inspect page", ({ withPage, withFile }) => {
  /** @param {string} code @param {(tab: Tab) => Promise<void>} check @param {import("../support/browser.mjs").Opening} [opening] */
  const inspect = (code, check, opening) => withPage(["inspect"], code, check, opening);

  it("lights up the lowered code from the source, and back", () =>
    inspect(BREAKFAST, async (tab) => {
      await tab.page.hover("#source span::-p-text(await)");
      assert.deepEqual(await tab.texts("#generator .linked"), ["yield"]);
      assert.match((await tab.texts("#machine .lit")).join(), /resume = 2; return sleep\(ms\)/);
      await tab.page.hover("#machine span::-p-text(sleep)");
      assert.deepEqual(await tab.texts("#source .linked"), ["sleep"]);
      assert.deepEqual(await tab.texts("#source .lit"), ["  await sleep(ms);"]);
      await tab.page.hover("h1");
      assert.deepEqual(await tab.texts(".lit"), []);
    }));

  it("draws the states, and links them to their code", () =>
    inspect(BREAKFAST, async (tab) => {
      assert.deepEqual(await tab.texts(".state .kept"), ["", "keeps dish"]);
      assert.deepEqual(await arrows(tab), ["1 resume 2"]);
      await tab.page.hover('[data-state="2"]');
      assert.match((await tab.texts("#source .lit")).join(), /is ready/);
      assert.doesNotMatch((await tab.texts("#machine .lit")).join(), /start/);
    }));

  it("lights code and states by keyboard alone", () =>
    inspect(BREAKFAST, async (tab) => {
      await tab.tabTo("#source");
      await tab.press("ArrowDown", "ArrowDown", "ArrowDown");
      assert.deepEqual(await tab.texts("#generator .linked"), ["yield"]);
      assert.match(await tab.text("#status"), /^“await”, line 8\. State 1, from line \d; resumes in 2\./);
      await tab.press("ArrowRight");
      assert.deepEqual(await tab.texts("#machine .linked"), ["sleep"]);
      await tab.tabTo("#machine");
      await tab.press("ArrowRight", "ArrowRight");
      assert.deepEqual(await tab.texts("#source .linked"), ["ms"]);
      await tab.tabTo("#states");
      await tab.press("ArrowDown");
      assert.deepEqual(await litStates(tab), [2]);
      assert.match((await tab.texts("#source .lit")).join(), /is ready/);
      await tab.press("Escape");
      assert.deepEqual(await tab.texts(".lit"), []);
    }));

  it("pins at a click, until a second one", () =>
    inspect(BREAKFAST, async (tab) => {
      await tab.click("#source span::-p-text(await)");
      await tab.page.hover('[data-state="2"]');
      await tab.page.hover("h1");
      assert.deepEqual(await tab.texts("#generator .linked"), ["yield"]);
      await tab.click("#source span::-p-text(await)");
      await tab.page.hover("h1");
      assert.deepEqual(await tab.texts(".lit"), []);
    }));

  it("keeps what was tapped while the page is scrolled", () => {
    const check = async (/** @type {Tab} */ tab) => {
      await tab.page.tap("#source span::-p-text(await)");
      await tab.until("document.querySelector('.linked')");
      const finger = await tab.page.touchscreen.touchStart(200, 600);
      for (const y of [550, 450, 300]) await finger.move(200, y);
      await finger.end();
      await tab.page.$eval("#states", (pane) => pane.scrollIntoView());
      assert.deepEqual(await tab.texts("#generator .linked"), ["yield"]);
      assert.deepEqual(await litStates(tab), [1]);
    };
    return inspect(BREAKFAST, check, { viewport: PHONE });
  });

  it("scrolls a large diagram to the lit state, and lights that state's own arrows", () =>
    inspect(NESTED, async (tab) => {
      await tab.page.focus("#source");
      await tab.press("Home", "PageDown", "PageDown", "ArrowDown", "ArrowDown");
      const [state] = await litStates(tab);
      assert.ok(state > 20);
      assert.ok(await tab.isInView(".state.lit", { whole: true }));
      const lit = await arrows(tab, ".way.lit");
      assert.deepEqual(lit, await arrows(tab, `[data-from="${state}"]`));
      assert.deepEqual(lit.map((arrow) => arrow.split(" ")[1]), ["catch", "finally", "resume"]);
    }));

  it("hides no arrow under one of another kind or aim, or under a state", () =>
    inspect(NESTED, async (tab) => {
      const hidden = await tab.page.$$eval(".way", (ways) => {
        const boxes = [...ways[0].ownerSVGElement.querySelectorAll(".state rect")].map((box) => box.getBoundingClientRect());
        for (const { firstChild: path } of ways) path.style.strokeDasharray = "none";
        const origin = ways[0].ownerSVGElement.getBoundingClientRect();
        const lines = ways.map(({ firstChild: path, dataset, classList }) => ({
          name: `${classList[1]} ${dataset.to}`,
          path,
          box: path.getBBox(),
          points: [0.2, 0.35, 0.5, 0.65, 0.8].map((share) => path.getPointAtLength(share * path.getTotalLength())),
        }));
        const isUnderBox = ({ x, y }) =>
          boxes.some((box) => x + origin.x > box.left && x + origin.x < box.right && y + origin.y > box.top && y + origin.y < box.bottom);
        const isNear = ({ x, y }, box) => x > box.x - 2 && x < box.x + box.width + 2 && y > box.y - 2 && y < box.y + box.height + 2;
        const isUnderOther = (name, point) =>
          lines.some((other) => other.name !== name && isNear(point, other.box) && other.path.isPointInStroke(point));
        return lines
          .filter(({ name, points }) => points.some(isUnderBox) || points.filter((point) => isUnderOther(name, point)).length > 2)
          .map(({ name }) => name);
      });
      assert.deepEqual(hidden, []);
    }));

  it("says what is kept, where a state starts and where it leads", () => {
    const code = `async function f() {
      let secret = 1; const get = () => secret;
      await tick();
      try {
        await get();
        throw new Error();
      } catch {}
    }`;
    return inspect(code, async (tab) => {
      const [, second, third] = await tab.texts(".state title");
      assert.match(second, /^State 2, from line 3; keeps .*secret/);
      assert.match(third, /^State 3, from line 5;.* throws to \d/);
      assert.doesNotMatch(third, /goes on/);
    });
  });

  it("lights one state for one `await`, in `for await` and in minified code", () => {
    const code = "async function f(a){for await(const b of a)await c(b);await d();await e()}";
    return inspect(code, async (tab) => {
      const lit = [];
      for (const span of await tab.page.$$("#source span::-p-text(await)")) {
        await span.click();
        lit.push(...(await litStates(tab)));
      }
      assert.equal(lit.length, 4);
      assert.equal(new Set(lit).size, 4);
      assert.doesNotMatch((await tab.texts("#machine .lit")).join(), /\b[cd]\(/);
    });
  });

  it("keeps the function in the address, follows Back, and starts each at its top", () =>
    inspect(SEVERAL, async (tab) => {
      await tab.page.focus("#source");
      await tab.press("End");
      await tab.page.select("#function", await tab.text("#function :nth-child(2)"));
      assert.equal(await tab.page.evaluate("location.hash"), "#second");
      assert.deepEqual(await tab.page.$$eval(".code, #states", (all) => all.map((pane) => pane.scrollTop)), [0, 0, 0, 0]);
      await tab.page.reload();
      assert.match(await tab.text("#source .line"), /second/);
      await tab.page.evaluate("history.back()");
      await tab.until("!location.hash && /first/.test(document.querySelector('#source').textContent)");
      assert.match(await chosen(tab), /^first/);
    }));

  it("shows the function that the chooser names after Back from another page", () =>
    inspect(SEVERAL, async (tab) => {
      await tab.page.select("#function", await tab.text("#function :nth-child(2)"));
      await tab.page.goto("about:blank");
      await tab.page.evaluate("history.back()");
      await tab.until("document.querySelector('#source .line')");
      assert.match(await chosen(tab), /^second/);
      assert.match(await tab.text("#source .line"), /second/);
    }));

  it("finds a function, and says where an anonymous one is", () =>
    inspect(SEVERAL, async (tab) => {
      await tab.tabTo("#search");
      await tab.page.keyboard.type("POSTS");
      assert.deepEqual(await tab.texts("#function option"), ['(anonymous) after “app.get("/posts",”: async arrow, line 105:65']);
      assert.equal(await tab.text("#source .line"), "async () => await posts()");
      await tab.page.keyboard.type("!");
      assert.equal(await chosen(tab), "No function matches");
      await tab.page.reload();
      assert.equal(await tab.text("#source .line"), "async () => await posts()");
    }));

  it("shows a whole file of 20,000 lines by the rows in view, and draws the function pointed at", () => {
    const code = repeat(5000, (index) => `async function f${index}(a) {\n  await g(a);\n  return ${index};\n}\n`);
    const check = async (/** @type {Tab} */ tab) => {
      assert.ok((await tab.texts(".line")).length < 1000);
      await tab.page.focus("#source");
      await tab.press("End", "ArrowUp", "ArrowRight");
      assert.deepEqual(await tab.texts("#machine .linked"), ["4999"]);
      assert.ok(await tab.isInView("#machine .linked"));
      assert.equal(await tab.text("#states-card h2"), "States of f4999");
      await tab.page.focus("#generator");
      await tab.press("End");
      assert.match(await tab.text("#generator"), /function _uw_spawn/);
    };
    return inspect(code, check, { hash: "#*" });
  });

  it("says why there are no states", async () => {
    for (const code of ["", "f();"]) {
      await inspect(code, async (tab) => {
        assert.equal(await tab.text("#source"), code);
        assert.match(await tab.text(".reason"), /no async function/);
      });
    }
    await inspect("await f();", async (tab) => assert.match(await tab.text(".reason"), /Top-level await/));
  });

  it("says why the state-machine form refuses a file, and shows the other form", () => {
    const cwd = temporaryDirectory({ "a.js": "async function f(o) { with (o) await x; }" });
    assert.equal(unwait(["inspect", "a.js", "--html", "a.html"], { cwd }).status, 1);
    return withFile(join(cwd, "a.html"), async (tab) => {
      assert.match(await tab.text("#messages"), /a\.js:1:\d+: error: .*`with`/);
      await tab.page.hover("#source span::-p-text(await)");
      assert.deepEqual(await tab.texts("#generator .linked"), ["yield"]);
      assert.deepEqual(await tab.violations(), []);
    });
  });

  it("takes off only the indentation that all lines of a function have", () =>
    inspect("{\n  const f = async () =>\n    g(await 1)\n      .then(h);\n}", async (tab) => {
      assert.deepEqual(await tab.texts("#source .line"), ["async () =>", "  g(await 1)", "    .then(h)"]);
    }));
});
