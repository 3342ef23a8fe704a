// `unwait inspect`: the functions, their forms and their states.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { full } from "acorn-walk";
import {
  binary,
  mapOnCores,
  readText,
  runAsync,
  temporaryDirectory,
  unwait,
} from "../support/command.mjs";
import { parseProgram } from "../support/syntax.mjs";

const plain = { ...process.env, NO_COLOR: "", FORCE_COLOR: "", COLUMNS: "" };

/** @param {string} code @param {string[]} options */
function functionsOf(code, ...options) {
  const { status, stdout, stderr } = unwait(["inspect", "--json", "-e", code, ...options]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout).functions;
}

/** Each state as "line: successors [kept]". @param {string} code */
const statesOf = (code) =>
  functionsOf(code)[0].machine.states.map(({ line, successors, returns, kept }) => {
    const ways = successors.map(({ kind, state }) => `${kind} ${state}`);
    return `${line}: ${[...ways, ...(returns ? ["end"] : [])].join(", ")} [${kept}]`;
  });

const SHAPES = `
async function declared() { await 1; }
const arrow = async (a) => async (b) => await a + b;
class Shop { async buy() { await 2; } static async *#list() { yield 3; } }
const object = { async "two words"() { await 4; } };
object.assigned = async function () { await 5; };
[].map(async () => 6);
function* plain() { yield 7; }`;

describe("functions", () => {
  it("have names, kinds and lines", () => {
    assert.deepEqual(
      functionsOf(SHAPES).map(({ line, kind, name }) => `${line} ${kind} ${name}`),
      [
        "2 async function declared",
        "3 async arrow arrow",
        "3 async arrow (anonymous)",
        "4 async method Shop.buy",
        "4 async generator method Shop.#list",
        "5 async method two words",
        "6 async function assigned",
        "7 async arrow (anonymous)",
      ],
    );
  });

  it("are matched with their own code, and no other", () => {
    const digits = (/** @type {string} */ code) =>
      code.match(/(?<=(?:yield|await|return|=>) \(?)\d/g)?.join();
    for (const { source, generator, machine, name } of functionsOf(SHAPES).slice(3)) {
      assert.equal(digits(generator.code), digits(source.code), name);
      assert.equal(digits(machine.code), digits(source.code), name);
    }
  });

  it("have ranges in the output of the lowering", () => {
    const code = `// é\n${SHAPES}`;
    for (const [key, form] of [
      ["generator", "generator"],
      ["machine", "state-machine"],
    ]) {
      const output = Buffer.from(unwait(["-", "--form", form], { input: code }).stdout);
      for (const { start, end, code: shown } of functionsOf(code).map((each) => each[key])) {
        assert.equal(output.toString("utf8", start, end), shown);
      }
    }
  });

  it("are picked by --function, and include generators with --generators", () => {
    assert.equal(functionsOf(SHAPES, "--function", "buy")[0].name, "Shop.buy");
    assert.equal(functionsOf(SHAPES, "--function", "Shop.buy").length, 1);
    assert.equal(
      functionsOf(SHAPES, "--generators", "--function", "plain")[0].machine.states.length,
      2,
    );
    const { status, stderr } = unwait(["inspect", "-e", SHAPES, "--function", "sell"]);
    assert.equal(status, 1);
    assert.match(stderr, /no async function is named `sell`\n help: it has declared, arrow/);
  });
});

describe("states", () => {
  it("keep only what is read after the suspension", () => {
    const code = `async function f(early, late) {
      let a = await g(early);
      let b = await g(a);
      a = await g();
      return a + b + late;
    }`;
    assert.deepEqual(statesOf(code), [
      "2: resume 2 []",
      "2: resume 3 [late]",
      "3: resume 4 [late]",
      "4: end [late,b]",
    ]);
  });

  it("follow loops and handlers", () => {
    const code = `async function f(n, fallback) {
      try {
        while (n--)
          await g();
      } catch {
        return fallback;
      }
    }`;
    const states = functionsOf(code)[0].machine.states;
    const resumed = states.find(({ kept }) => kept.length);
    const handler = states.find((state) => state.code.includes("return fallback"));
    assert.deepEqual(resumed.kept, ["n", "fallback"]);
    assert.ok(
      states.some(({ successors }) =>
        successors.some(({ kind, state }) => kind === "catch" && state === handler.state),
      ),
    );
    assert.ok(
      states.some(({ state, successors }) => successors.some((edge) => edge.state <= state)),
    );
    assert.deepEqual([handler.successors, handler.returns], [[], true]);
  });

  it("keep what a closure may read, once it is made", () => {
    const code = `async function f(unused) {
      await tick();
      let secret = 1;
      const get = () => secret, other = (unused) => unused;
      await tick();
      return get();
    }`;
    assert.deepEqual(statesOf(code), ["2: resume 2 []", "2: resume 3 []", "5: end [secret,get]"]);
  });

  it("have the line of the await that they resume, whatever follows it", () => {
    const code = `async function f() {
      await a();
      try {
        await b();
      } finally {}
    }`;
    assert.match(statesOf(code)[1], /^2: /);
  });

  it("do not go on if they always throw", () => {
    const code = `async function f(a) {
      try {
        await 0;
        if (a) throw 1; else { throw 2; }
      } catch {
        await 0;
      }
    }`;
    assert.equal(statesOf(code)[1], "3: catch 3 [a]");
  });

  it("are one for a function that never suspends", () => {
    assert.deepEqual(statesOf("async function f() { return 1; }"), ["1: end []"]);
  });

  it("are all found in a large machine", () => {
    const states = statesOf(`async function f(x) {\n${"await 0;\n".repeat(99)}return x; }`);
    assert.equal(states.length, 100);
    states.slice(1, -1).forEach((state, i) => assert.equal(state, `${i + 2}: resume ${i + 3} [x]`));
  });

  it("make a graph with --dot", () => {
    const code = `({ async 'a"b\\\\'() { await 1; } })`;
    const { stdout } = unwait(["inspect", "--dot", "-e", code]);
    assert.match(stdout, /^digraph states \{\n[^]*\n\}\n$/);
    assert.match(stdout, /label="a\\"b(\\\\)+";/);
    assert.match(stdout, /f0_1 -> f0_2 \[label="resume"/);
  });
});

it("finds every async function of every case, with its states", async () => {
  const directory = join(import.meta.dirname, "../cases/lowering");
  const paths = readdirSync(directory)
    .filter((name) => name.endsWith(".js"))
    .map((name) => join(directory, name));
  await mapOnCores(paths, async (path) => {
    const { functions } = JSON.parse((await runAsync(binary, ["inspect", "--json", path])).stdout);
    let expected = 0;
    full(
      parseProgram(readText(path)),
      (node) => void (expected += Number("async" in node && node.async)),
    );
    assert.equal(functions.length, expected, path);
    for (const { source, generator, machine, line } of functions) {
      const awaits = /\bawait\b/.test(source.code);
      assert.match(generator.code, awaits ? /\*|spawnPlain/ : /\(/, `${path}:${line}`);
      assert.notEqual(generator.code, source.code, `${path}:${line}`);
      if (!machine) continue;
      const cases = machine.states.filter(({ code }) => code.startsWith("case "));
      if (/^[^{]*\{[^{]*_run(Once)?\(/.test(machine.code))
        assert.equal(cases.length, machine.states.length, `${path}:${line}`);
      const entered = new Set(
        machine.states.flatMap(({ successors }) => successors.map(({ state }) => state)),
      );
      for (const state of machine.states) {
        assert.ok(state.start >= machine.start && state.end <= machine.end, `${path}:${line}`);
        if (state.kept.length) assert.ok(entered.has(state.state), `${path}:${line}`);
      }
    }
  });
});

describe("on a terminal", () => {
  const code = `async function f(名前) {\n\t// \x1b[2J ${"long ".repeat(40)}\n\treturn await g(名前);\n}`;
  /** @param {NodeJS.ProcessEnv} env */
  const show = (env) => unwait(["inspect", "-"], { input: code, env: { ...plain, ...env } }).stdout;

  for (const width of [40, 80, 140]) {
    it(`fits ${width} columns`, () => {
      const lines = show({ COLUMNS: String(width) })
        .replace(/[名前]/g, "..")
        .split("\n");
      assert.deepEqual(
        lines.filter((line) => line.length > width),
        [],
      );
      assert.ok(lines.some((line) => line.includes("yield")));
    });
  }

  it("lines up the forms", () => {
    assert.match(
      show({}),
      /^ {3}3 +return await g\(名前\); +│ +return yield g\(名前\); +│.*resume = 2/m,
    );
  });

  it("has colour only where it is wanted, and never passes on an escape", () => {
    assert.ok(!show({}).includes("\x1b"));
    assert.ok(!show({ FORCE_COLOR: "1", NO_COLOR: "1" }).includes("\x1b"));
    assert.ok(show({ FORCE_COLOR: "1" }).includes("\x1b[0;33m yield"));
    assert.ok(!show({ FORCE_COLOR: "1" }).includes("\x1b[2J"));
  });

  it("shows a file with a byte order mark and CRLF as a clean one", () => {
    const input = `\ufeff${code.replaceAll("\n", "\r\n")}`;
    assert.equal(unwait(["inspect", "-"], { input, env: plain }).stdout, show({}));
  });
});

describe("bad input", () => {
  it("takes bytes that are not UTF-8", () => {
    const input = Buffer.from("async function f() { /* caf\xe9 */ await 1; }", "latin1");
    const { functions } = JSON.parse(unwait(["inspect", "--json", "-"], { input }).stdout);
    assert.match(functions[0].source.code, /caf\ufffd \*/);
  });

  it("shows the generator form of what the other form refuses", () => {
    const code = "async function f(o) { with (o) await x; }";
    const { status, stdout, stderr } = unwait(["inspect", "-e", code]);
    assert.equal(status, 1);
    assert.match(stderr, /the state-machine form cannot lower/);
    assert.match(stdout, /yield x/);
  });

  it("says so if there is no async function", () => {
    assert.equal(unwait(["inspect", "-e", ""]).stdout, "[eval] has no async function.\n");
  });

  for (const command of ["inspect", "trace", "explore"]) {
    it(`${command} reports a syntax error, a missing file and bad usage`, () => {
      const cwd = temporaryDirectory({ "bad.js": "let a;\nasync function f() { await; }" });
      for (const [args, status, message] of [
        [["bad.js", "--json"], 1, /bad\.js:2:\d+/],
        [["missing.js"], 1, /missing\.js/],
        [[], 2, /name a file/],
      ]) {
        const result = unwait([command, ...args], { cwd });
        assert.deepEqual([result.status, result.stdout], [status, ""]);
        assert.match(result.stderr, message);
      }
    });
  }

  for (const command of ["inspect", "trace"]) {
    it(`${command} --html keeps the program, and an old page after a failure`, () => {
      const cwd = temporaryDirectory({ "a.js": "1", "bad.js": "(", "old.html": "old" });
      assert.equal(unwait([command, "a.js", "--html", "./a.js"], { cwd }).status, 2);
      assert.equal(unwait([command, "bad.js", "--html", "old.html"], { cwd }).status, 1);
      assert.deepEqual([readText(cwd, "a.js"), readText(cwd, "old.html")], ["1", "old"]);
    });
  }
});
