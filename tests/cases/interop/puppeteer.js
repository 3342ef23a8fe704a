// Puppeteer sends functions to the browser as text: ours below, and its own inside click().
const puppeteer = require("puppeteer-core");

const args = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
args.push("--host-resolver-rules=MAP * ~NOTFOUND"); // the test needs no network
if (process.getuid() === 0) args.push("--no-sandbox"); // Chromium refuses to start as root without it

(async () => {
  const browser = await puppeteer.launch({ executablePath: process.env.CHROMIUM, pipe: true, args, timeout: 0 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    await page.setContent(`<p style="height: 3000px"></p><button onclick="this.textContent = 'clicked'">idle</button>`);
    await page.click("button");
    console.log(await page.$eval("button", async (button) => await button.textContent));
    const sum = await page.evaluate(async (limit) => {
      let total = 0;
      for await (const n of [1, Promise.resolve(2), limit]) total += n;
      return total;
    }, 39);
    console.log(sum);
    await page.exposeFunction("shout", async (text) => text.toUpperCase());
    console.log(await page.evaluate(async () => await window.shout("hello")));
    await page.locator("::-p-text(clicked)").wait();
    console.log((await page.$$("p, button")).length);
  } finally {
    await browser.close();
  }
})();
