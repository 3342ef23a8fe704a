// Runs the Promises/A+ suite against the global Promise, with as much of Mocha as the suite uses.
// It is a program for `unwait run`. It prints each failure, and then how many tests passed.
const { readdirSync } = require("node:fs");

const TESTS = `${__dirname}/../../node_modules/promises-aplus-tests/lib/tests`;
const TIMEOUT = 200;

const tests = [];
const suites = [];

function describe(title, define) {
  suites.push({ title, before: [], after: [] });
  define();
  suites.pop();
}

function specify(title, body) {
  tests.push({ title, body, suites: [...suites] });
}

function runBody(body) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, TIMEOUT, new Error("timed out"));
    const done = (error) => {
      clearTimeout(timer);
      if (error) reject(error);
      else resolve();
    };
    process.removeAllListeners("uncaughtException").on("uncaughtException", done);
    body(done);
    if (body.length === 0) done();
  });
}

async function passes({ title, body, suites }) {
  for (const hook of suites.flatMap((suite) => suite.before)) hook();
  try {
    await runBody(body);
    return true;
  } catch (error) {
    console.log(`FAIL ${suites.map((suite) => suite.title).join(" ")} ${title}: ${error}`);
    return false;
  } finally {
    for (const hook of suites.flatMap((suite) => suite.after)) hook();
  }
}

async function main() {
  for (const file of readdirSync(TESTS)) if (file.endsWith(".js")) require(`${TESTS}/${file}`);
  let passed = 0;
  for (const test of tests) passed += await passes(test);
  console.log(`${passed} of ${tests.length} passed`);
}

Object.assign(globalThis, {
  describe,
  specify,
  it: specify,
  beforeEach: (hook) => suites.at(-1).before.push(hook),
  afterEach: (hook) => suites.at(-1).after.push(hook),
  adapter: {
    resolved: (value) => Promise.resolve(value),
    rejected: (reason) => Promise.reject(reason),
    deferred: () => Promise.withResolvers(),
  },
});
process.on("unhandledRejection", () => {}).on("rejectionHandled", () => {});
main();
