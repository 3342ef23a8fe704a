// Lowered code beside libraries that look at functions or promises closely.
import assert from "node:assert/strict";
import { delimiter, join } from "node:path";
import { it } from "node:test";
import { chromiumPath, FORMS, packages, readText, run, temporaryDirectory, unwait } from "../support/command.mjs";

const cases = join(import.meta.dirname, "../cases/interop");

/** @param {string[]} args */
function lower(...args) {
  const { status, stderr } = unwait(args);
  assert.equal(status, 0, stderr);
}

/** Lowers and runs a program. `require` looks in `modules` first, then at the real packages.
 * @param {string} name @param {string[]} options @param {{modules?: string, env?: object}} [setting] */
function check(name, options, { modules = packages, env } = {}) {
  const program = join(temporaryDirectory(), "program.js");
  lower(join(cases, `${name}.js`), "-o", program, ...options);
  const NODE_PATH = [modules, packages].join(delimiter);
  const { status, stdout, stderr } = run(process.execPath, [program], {
    env: { ...process.env, ...env, NODE_PATH },
  });
  assert.equal(status, 0, stderr);
  assert.equal(stdout, readText(cases, `${name}.out`));
}

for (const form of FORMS) {
  const options = ["--form", form];

  it(`${form} form: zone.js keeps its zone across await and for await`, () =>
    check("zone", options));

  it(`${form} form: async's mapLimit and auto recognise async functions`, () =>
    check("async", options));

  it(`${form} form: workerpool runs a function lowered with --helpers local`, () =>
    check("workerpool", [...options, "--helpers", "local"]));

  it(`${form} form: workerpool runs a function by its text`, () => check("workerpool", options));

  for (const driver of ["puppeteer", "playwright"]) {
    const name = `${driver}-core`;
    it(`${form} form: ${name}, itself lowered, drives Chromium`, () => {
      const modules = temporaryDirectory();
      lower(join(packages, name), "-d", join(modules, name), "--copy-files", ...options);
      check(driver, options, { modules, env: { CHROMIUM: chromiumPath } });
    });
  }
}
