// What the pages of `inspect` and `trace` share.
import assert from "node:assert/strict";
import { it } from "node:test";
import { DESKTOP, inEachBrowser, PHONE } from "../support/browser.mjs";
import { readText, root } from "../support/command.mjs";

const BREAKFAST = readText(root, "examples/breakfast.js");
const MARKUP = `</script><script>alert(1)</script><!--<script><img src=x onerror=alert(2)>&amp;`;

/** @param {import("../support/browser.mjs").Tab} tab */
const isDark = async ({ page }) =>
  parseInt((await page.evaluate("getComputedStyle(document.body).backgroundColor")).slice(4)) < 50;

inEachBrowser("the pages", ({ name, withPage }) => {
  for (const command of ["trace", "inspect"]) {
    it(`${command} shows markup as text`, () => {
      const file = "<img src=x onerror=alert(3)>.js";
      const code = `({ async "${MARKUP}"() { console.log(await "${MARKUP}"); throw "${MARKUP}"; } })["${MARKUP}"]();`;
      return withPage([command], { [file]: code }, async (tab) => {
        await tab.press("End");
        assert.ok((await tab.text("#source")).includes(`await "${MARKUP}"`));
        assert.ok((await tab.text(command === "trace" ? "#output" : "#function")).includes(MARKUP));
        assert.equal(await tab.text("#title"), file);
        assert.equal((await tab.texts("img, script")).length, 2);
      });
    });

    it(`${command} keeps the indentation of a file whose last line has the most`, () =>
      withPage([command], "Promise.resolve()\n  .then(() => 1)\n  .then(() => 2);\n", async (tab) => {
        assert.equal((await tab.texts("#source .line"))[2], "  .then(() => 2);");
      }));

    it(`${command} keeps the theme over a reload`, () =>
      withPage([command], BREAKFAST, async (tab) => {
        const wasDark = await isDark(tab);
        await tab.click("#theme");
        await tab.page.reload();
        assert.equal(await isDark(tab), !wasDark);
      }));

    // Firefox cannot be told the system's setting for one page.
    if (name === "Chromium") {
      it(`${command} follows the system's theme`, () =>
        withPage([command], BREAKFAST, async (tab) => {
          for (const value of ["dark", "light"]) {
            await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
            assert.equal(await isDark(tab), value === "dark");
          }
        }));
    }

    for (const viewport of [PHONE, DESKTOP]) {
      it(`${command} fits ${viewport.width} px, and axe-core finds nothing serious in either theme`, () => {
        const check = async (tab) => {
          assert.ok(await tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
          if (viewport === PHONE) assert.deepEqual(await tab.smallControls(), []);
          assert.deepEqual(await tab.violations(), []);
          await tab.click("#theme");
          assert.deepEqual(await tab.violations(), []);
        };
        const code = `${BREAKFAST}(async () => { throw new Error("burnt"); })();`;
        return withPage([command], code, check, { viewport, hash: command === "trace" ? "#13" : "" });
      });
    }
  }
});
