// `unwait explore`: the orders that it finds, and what it says of them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, it } from "node:test";
import { fuzzLoop } from "../fuzz/loop.mjs";
import { findAnswers } from "../support/answers.mjs";
import { binary, mapOnCores, runAsync, temporaryDirectory, unwait } from "../support/command.mjs";
import { transcript } from "../support/runtime.mjs";

const PATIENT = ["explore", "--timeout", "200"];
const LOG = "const log = (text) => () => console.log(text);";

/** Each outcome's lines, joined by spaces. @param {string} code @param {string[]} options */
function ordersOf(code, ...options) {
  const { stdout, stderr } = unwait([...PATIENT, "--json", "-e", LOG + code, ...options]);
  assert.equal(stderr, "");
  return JSON.parse(stdout)
    .map((outcome) => outcome.stdout.trim().replaceAll("\n", " "))
    .sort();
}

/** @param {string} code @param {string[]} options */
const reportOf = (code, ...options) => unwait([...PATIENT, "-e", LOG + code, ...options]).stdout;

// These were recorded on an idle machine, where the race always went one way.
const RACY = /classic-async-api-mix\.node\.|timers-drain-between\.node10\./;

it("finds each recorded outcome of each case, and no other", async () => {
  const programs = findAnswers("loop");
  assert.ok(programs.filter(({ outcomes }) => outcomes.length > 1).length >= 6);
  await mapOnCores(programs, async ({ name, path, model, outcomes }) => {
    const { stdout } = await runAsync(binary, [
      ...PATIENT,
      "--json",
      "--stall",
      "20",
      "--loop",
      model,
      path,
    ]);
    const found = JSON.parse(stdout).map(transcript);
    if (RACY.test(name)) assert.ok(found.includes(outcomes[0]), name);
    else assert.deepEqual(found.toSorted(), outcomes.toSorted(), name);
  });
});

it("an unreferenced immediate is lost if the last timer is not due in the first turn", () => {
  const code = `setTimeout(() => { console.log("timer"); setImmediate(log("immediate")).unref(); })`;
  assert.deepEqual(ordersOf(code), ["timer", "timer immediate"]);
});

it("a list of timers that must wait wins a tie with a timer from the last one's microtasks", () => {
  const code = `
    setTimeout(() => { console.log("a"); queueMicrotask(() => setTimeout(log("c"), 1)); }, 2);
    setTimeout(log("d"), 3);
    setTimeout(log("b"), 2);`;
  assert.ok(ordersOf(code).includes("a b c d"));
});

it("finds whatever Node prints for random programs", async () => {
  const { faults, complete, racy } = await fuzzLoop({ from: 1, count: 16, trials: 4, size: 5 });
  assert.deepEqual(faults, []);
  assert.ok(complete === 16 && racy > 4);
});

describe("timers", () => {
  it("can be overtaken only by a shorter one", () => {
    assert.deepEqual(ordersOf("setTimeout(log('a'), 2); setTimeout(log('b'), 1)"), ["a b", "b a"]);
    assert.deepEqual(ordersOf("setTimeout(log('a'), 1); setTimeout(log('b'), 2)"), ["a b"]);
  });

  it("can fall due between any two immediates", () => {
    const code =
      "setTimeout(log('t')); setImmediate(() => { log('a')(); setImmediate(log('b')); })";
    assert.deepEqual(ordersOf(code), ["a b t", "a t b", "t a b"]);
  });

  it("run again in one phase on Node 20, if a microtask updates the time", () => {
    const inner = "setImmediate(log('i')); setTimeout(log('t')); setTimeout(() => {}, 5)";
    assert.deepEqual(ordersOf(`setTimeout(() => { ${inner} })`), ["i t"]);
    assert.deepEqual(ordersOf(`setTimeout(() => queueMicrotask(() => { ${inner} }))`), [
      "i t",
      "t i",
    ]);
  });

  it("do not multiply the runs when nothing else can happen", () => {
    for (const delay of ["10", "i * 10"]) {
      const code = `for (let i = 0; i < 300; i++) setTimeout(log(i), ${delay})`;
      assert.match(reportOf(code, "--max-runs", "2"), /\nThe order is fixed\.\n$/);
    }
  });

  it("race within the stall that is allowed", () => {
    const code = "setTimeout(log('a'), 100); setTimeout(log('b'), 10)";
    assert.deepEqual(ordersOf(code, "--stall", "89"), ["b a"]);
    assert.deepEqual(ordersOf(code, "--stall", "90"), ["a b", "b a"]);
    assert.match(
      reportOf(code, "--stall", "90"),
      /falls due before .*\nwhich takes a delay of 90 ms/,
    );
  });

  it("race with frames, at the screen's rate", () => {
    const code = `requestAnimationFrame(() => { log("f1")(); requestAnimationFrame(log("f2")); });`;
    const orders = (delay) =>
      ordersOf(`${code} setTimeout(log("t"), ${delay})`, "--loop", "browser");
    assert.deepEqual(orders(20), ["f1 f2 t", "f1 t f2", "t f1 f2"]);
    assert.deepEqual(orders(500), ["f1 f2 t"]);
  });
});

describe("I/O", () => {
  it("finishes in any order", () => {
    const code = "for (const name of 'abc') require('fs').stat('.', log(name))";
    assert.deepEqual(ordersOf(code), ["a b c", "a c b", "b a c", "b c a", "c a b", "c b a"]);
  });

  it("takes no runs for the system calls within an operation", () => {
    const code = "for (const name of 'abc') require('fs').readFile('/dev/null', log(name))";
    assert.equal(ordersOf(code, "--max-runs", "6").length, 6);
  });

  it("races with timers and immediates", () => {
    const stat = "require('fs').stat('.', log('io'));";
    assert.deepEqual(ordersOf(`${stat} setImmediate(log('i'))`), ["i io", "io i"]);
    assert.deepEqual(ordersOf(`${stat} setImmediate(log('i')).unref()`), ["i io", "io i"]);
    const read = "require('fs').readFile('/dev/null', log('io'));";
    assert.deepEqual(ordersOf(`${read} setImmediate(log('i'))`), ["i io", "io i"]);
    assert.deepEqual(ordersOf(`${stat} setTimeout(log('t'), 5)`), ["io t", "t io"]);
    assert.deepEqual(ordersOf(`${stat} setTimeout(() => setTimeout(log('t')))`), ["io t", "t io"]);
    assert.deepEqual(ordersOf(`${stat} setTimeout(log('t'), 500)`), ["io t"]);
  });

  it("reaches the program's own server", () => {
    const code = `const net = require("net");
      const server = net.createServer((peer) => { peer.end("hello"); server.close(); });
      server.listen(0, "127.0.0.1", () =>
        net.connect(server.address().port, "127.0.0.1").on("data", (data) => console.log(\`\${data}\`)));`;
    assert.deepEqual(ordersOf(code), ["hello"]);
  });

  it("ends a run when only an idle server is left", () => {
    const code = "require('net').createServer().listen(0, '127.0.0.1', log('up'))";
    assert.match(reportOf(code), /> up\n\(then it waits for the outside world\)/);
  });

  it("keeps writes to the descriptors in their place", () => {
    assert.deepEqual(ordersOf("log(1)(); require('fs').writeSync(1, '2\\n'); log(3)()"), ["1 2 3"]);
  });
});

describe("the outside world", () => {
  for (const call of [
    "require('child_process').spawn('touch', ['new.txt'])",
    "require('net').createServer().listen('new.sock')",
  ]) {
    it(`is kept from ${call}`, () => {
      const cwd = temporaryDirectory({ "old.txt": "old" });
      const { stdout, stderr } = unwait([...PATIENT, "-e", call], { cwd });
      assert.match(stderr, /explore runs the program many times, so it refused /);
      assert.doesNotMatch(stdout, /fixed/);
      assert.deepEqual(readdirSync(cwd), ["old.txt"]);
    });
  }

  it("hears of no connection", async () => {
    let connections = 0;
    const server = createServer((peer) => peer.destroy(void connections++)).listen(0, "127.0.0.1");
    await once(server, "listening");
    try {
      const { port } = server.address();
      for (const code of [
        `require("net").connect(${port}, "127.0.0.1")`,
        `fetch("http://127.0.0.1:${port}/")`,
      ]) {
        const { stderr } = await runAsync(binary, [...PATIENT, "-e", code]);
        assert.match(stderr, new RegExp(`refused connecting to 127.0.0.1:${port}`));
      }
    } finally {
      server.close();
    }
    assert.equal(connections, 0);
  });
});

describe("the verdict", () => {
  it("draws the random values of crypto from its seeds", () => {
    const code = "console.log(crypto.randomUUID(), crypto.randomUUID())";
    const ids = () => reportOf(code, "--seeds", "3").match(/[\da-f-]{36}/g);
    assert.equal(new Set(ids()).size, 6);
    assert.deepEqual(ids(), ids());
  });

  it("is never fixed with Math.random", () => {
    assert.match(reportOf("Math.random()"), /^\n1 outcome with 20 seeds for Math.random/);
    const code = "for (const name of 'ab') setTimeout(log(name), Math.random() * 10000)";
    const outcomes = JSON.parse(unwait([...PATIENT, "--json", "-e", LOG + code]).stdout);
    assert.deepEqual(outcomes.map(({ stdout }) => stdout).sort(), ["a\nb\n", "b\na\n"]);
    assert.ok(outcomes.every(({ seed, complete }) => seed > 0 && !complete));
  });

  it("says when the search stopped early", () => {
    const race = "setTimeout(() => {}); setImmediate(() => {})";
    assert.match(reportOf(race, "--max-runs", "1"), /stopped early, after 1 run,.*--max-runs/);
    assert.match(reportOf("setInterval(log('x'.repeat(999)))"), /only its start[^]*stopped early/);
    assert.match(unwait(["explore", "--timeout", "1", "-e", "for (;;);"]).stdout, /stopped early/);
  });

  it("tells outcomes apart by standard error and status, but not by the date or the process", () => {
    assert.equal(
      ordersOf("setTimeout(() => process.exit(1)); setImmediate(() => process.exit(2))").length,
      2,
    );
    assert.equal(
      ordersOf("setTimeout(console.error, 0, 1); setImmediate(console.error, 2)").length,
      2,
    );
    const code =
      "console.log(Date.now(), process.pid); setTimeout(() => {}); setImmediate(() => {})";
    assert.match(reportOf(code), /The order is fixed\.\nThe program reads the clock/);
  });

  it("comes for each model with --loop all", () => {
    const path = join(import.meta.dirname, "../cases/loop/classic-two-timers.js");
    const outcomes = JSON.parse(unwait([...PATIENT, "--json", "--loop", "all", path]).stdout);
    assert.deepEqual(
      outcomes.map(({ loop }) => loop),
      ["node", "node10", "node10", "browser"],
    );
    assert.ok(outcomes[1].choices.length && outcomes[2].choices.length);
  });
});
