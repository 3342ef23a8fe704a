// Serves a built site, and reads what its page reports: the text of an element, by default `#done`.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { launchBrowser } from "./browser.mjs";
import { listFiles, root, runAsync } from "./command.mjs";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/** Calls `visit` with the site's URL, and the list that gets the name of each file requested. */
export async function withSite(directory, visit) {
  const names = listFiles(directory);
  const requested = [];
  const server = createServer(({ url }, response) => {
    const name = names.find((each) => `/${each}` === url);
    if (name) requested.push(name);
    response.writeHead(name ? 200 : 404, { "content-type": TYPES[extname(url)] ?? "text/plain" });
    response.end(name && readFileSync(join(directory, name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  try {
    return await visit(`http://127.0.0.1:${server.address().port}`, requested);
  } finally {
    server.close();
  }
}

export async function openInChromium(url, selector = "#done", isExpected = () => false) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const failure = new Promise((_, reject) => page.on("pageerror", (error) => isExpected(error) || reject(error)));
    failure.catch(() => {});
    await page.goto(url, { timeout: 0 });
    await Promise.race([page.waitForSelector(selector, { timeout: 120_000 }), failure]);
    return await page.$eval(selector, (done) => done.textContent);
  } finally {
    await browser.close();
  }
}

export async function openInPhantom(url, selector = "#done") {
  const program = join(root, ".deps/phantomjs/bin/phantomjs");
  const args = [join(import.meta.dirname, "phantom.js"), url, selector];
  // It cannot read the configuration of OpenSSL 3.
  const env = { ...process.env, OPENSSL_CONF: "/dev/null" };
  const { status, stdout, stderr } = await runAsync(program, args, { env, timeout: 60_000 });
  if (status !== 0) throw new Error(`PhantomJS: ${stdout}${stderr}`);
  return stdout.slice(0, -1);
}

export const runInChromium = (directory) =>
  withSite(directory, (url) => openInChromium(`${url}/index.html`));
