// Our parser against acorn, and against the programs of test262-parser-tests.
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { test } from "node:test";

import { root, temporaryDirectory } from "../support/command.mjs";
import { compareWithAcorn, ourTrees, scriptsIn } from "./compare.mjs";
import { parseProgram } from "../support/syntax.mjs";

const installed = (path) => scriptsIn(join(root, "node_modules", path));
const typeByName = (path) => (path.endsWith(".module.js") ? "module" : "script");

function assertAgreement(paths, least, options) {
  const { compared, differences } = compareWithAcorn(paths, options);
  assert.deepEqual(differences, []);
  assert.ok(compared >= least, `only ${compared} files were compared`);
}

test("the valid programs of test262-parser-tests give acorn's trees", () => {
  const typesOf = (path) => [typeByName(path)];
  assertAgreement(installed("test262-parser-tests/pass"), 1900, { typesOf });
});

test("the case programs give acorn's trees", () => {
  assertAgreement(scriptsIn(join(root, "tests/cases")), 150);
});

test("real packages give acorn's trees", () => {
  assertAgreement(["eslint/lib", "esquery", "ajv", "acorn"].flatMap(installed), 400);
});

test("libtree-sitter builds the same trees from our grammar", () => {
  const paths = [
    ...installed("test262-parser-tests/pass"),
    ...scriptsIn(join(root, "tests/cases")),
  ];
  assertAgreement(paths, 2000, { library: true });
});

const DECLARATIONS = ["var a;", "let a;", "class a {}", "function a() {}", "async function a() {}"];

// Each `$` is filled with each declaration.
const SCOPES = `$ $ | { $ $ } | $ { $ } | { $ } $ | { $ { $ } } | { { $ } $ } | { $ } { $ }
  | function f() { $ $ } | $ function f() { $ } | function f() { $ } $ | function a() { $ }
  | (function a() { $ }) | function f(a) { $ } | (a) => { { $ } $ } | var b = () => { $ }, a;
  | function f(b = () => { $ }, a) {} | try {} catch (a) { $ } | try {} catch ([a]) { { $ } $ }
  | { try {} catch (a) { $ } $ } | for (let a;;) { $ } | for (var a of b) { $ } $
  | switch (b) { case 1: $ default: $ } | $ class B { static { $ } }
  | class B { static { let a; $ } }`.split("|");

const fill = (scope) =>
  scope.includes("$") ? DECLARATIONS.flatMap((each) => fill(scope.replace("$", each))) : [scope];

function acornRefuses(source, sourceType) {
  try {
    return !parseProgram(source, { sourceType });
  } catch {
    return true;
  }
}

for (const type of ["script", "module"]) {
  test(`a ${type} may declare a name twice exactly where acorn allows it`, () => {
    const sources = SCOPES.flatMap(fill);
    const directory = temporaryDirectory({ ...sources });
    const trees = ourTrees(sources.map((_, i) => ({ path: join(directory, `${i}`), type })));
    assert.deepEqual(
      sources.filter((_, i) => trees[i].startsWith("error")),
      sources.filter((source) => acornRefuses(source, type)),
    );
  });
}

const ACCEPTED = {
  "valid in CommonJS": `02e5861a1ef10c42 7187f0675eb38279 7bfaaa1e80d6255f 8beaabe25ab7e0a8
    d32d2f1285789b8e fc9cad7477872ddf`,
  "valid in today's ECMA-262 with its Annex B": `0d5e450f1da8a92a 647e21f8f157c338 748656edbfb2d0bb
    79f882da06f88c9f 8af69d8f15295ed2 92b6af54adef3624 98204d734f8c72b3 e3fbcf63d7e43ead
    ef81b93cf9bdb4ec 0f5f47108da5c34e 12a74c60f52a60de 1aff49273f3e3a98 be7329119eaa3d47
    ec31fa5e521c5df4 a8beb1480f385441`,
  "an unassigned character in a name": "c060a3014ad24dfd",
  "a fault in a regular expression's pattern": `66e383bfd18e66ab 78c215fabdf13bae bf49ec8d96884562
    e4a43066905a597b 4de83a7417cd30dd`,
};

test("the invalid programs of test262-parser-tests are refused", () => {
  const paths = ["fail", "early"].flatMap((kind) => installed(`test262-parser-tests/${kind}`));
  const trees = ourTrees(paths.map((path) => ({ path, type: typeByName(path) })));
  const accepted = paths.filter((_, i) => !trees[i].startsWith("error"));
  assert.deepEqual(
    accepted.map((path) => basename(path, ".js")).sort(),
    Object.values(ACCEPTED).join(" ").split(/\s+/).sort(),
  );
});
