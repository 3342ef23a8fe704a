// Playwright sends functions to the browser as text: ours below, and its own inside click() and fill().
const { chromium } = require("playwright-core");

const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
args.push("--host-resolver-rules=MAP * ~NOTFOUND"); // the test needs no network

async function shout(element) {
  return (await element.value).toUpperCase();
}

const add = async ({ a, b }) => (await a) + (await b);

(async () => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args, timeout: 0 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120000);
    await page.setContent(`<input><p style="height: 3000px"></p><button onclick="this.textContent = 'clicked'">idle</button>`);
    await page.click("button");
    await page.fill("input", "filled");
    console.log(await page.textContent("button"));
    console.log(await page.locator("input").evaluate(shout));
    console.log(await page.evaluate(add, { a: 40, b: 2 }));
    await page.exposeFunction("twice", async (text) => text + text);
    console.log(await page.evaluate(async () => await window.twice("ha")));
  } finally {
    await browser.close();
  }
})();
