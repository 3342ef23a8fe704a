// Each way of installing gives something that works without the checkout.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { listFiles, readText, root, run, temporaryDirectory } from "../support/command.mjs";
import { toolchains } from "../support/toolchains.mjs";

const PROGRAM = "(async () => console.log(await 42))();\n";
const COUNTDOWN = "counting down\n3\n2\n1\nlift-off\n";

// The dependencies that `make` has installed serve the builds here too.
const env = { ...process.env, UNWAIT_NO_SETUP: "1", CMAKE_PREFIX_PATH: join(root, ".deps/conda") };

function mustRun(program, args, options) {
  const { status, stdout, stderr } = run(program, args, { env, timeout: 1_800_000, ...options });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

const [, MANUAL_PROGRAM] = /```c\n([^]*?)```/.exec(readText(root, "docs/c-library.md"));

function assertIsManualOutput(code) {
  assert.doesNotMatch(code, /return await|function\*/);
  assert.equal(mustRun(process.execPath, [], { input: `${code}\nf(42).then(console.log);` }), "42\n");
}

function assertKnowsNothingOfCheckout(directory) {
  const naming = (name) => readFileSync(join(directory, name)).includes(`${root}/build`);
  assert.deepEqual(listFiles(directory).filter(naming), []);
}

describe("cmake --install", () => {
  const prefix = join(temporaryDirectory(), "moved");
  const find = (name) =>
    join(
      prefix,
      listFiles(prefix).find((file) => basename(file) === name),
    );
  const example = join(root, "examples/duktape");

  before(() => {
    const first = temporaryDirectory();
    mustRun("cmake", ["--install", join(root, "build"), "--prefix", first]);
    renameSync(first, prefix);
  });

  test("gives the command", () => {
    assertKnowsNothingOfCheckout(prefix);
    const input = mustRun(join(prefix, "bin/unwait"), ["-"], { input: PROGRAM });
    assert.equal(mustRun(join(prefix, "bin/unwait"), ["run", "-"], { input }), "42\n");
  });

  /** Makes a.out in `cwd`, with the flags that pkg-config gives for `libraries`. */
  function compile(cwd, source, ...libraries) {
    const PKG_CONFIG_PATH = join(find("unwait.pc"), "..");
    const flags = mustRun("pkg-config", ["--cflags", "--libs", ...libraries], {
      env: { ...env, PKG_CONFIG_PATH },
    });
    mustRun("cc", ["-Wall", "-Wextra", "-Werror", source, ...flags.trim().split(" ")], { cwd });
  }

  test("the program in docs/c-library.md links through pkg-config, and runs", () => {
    const cwd = temporaryDirectory({ "main.c": MANUAL_PROGRAM });
    compile(cwd, "main.c", "unwait");
    assertIsManualOutput(mustRun("./a.out", [], { cwd }));
  });

  test("so does the Duktape example", () => {
    const cwd = temporaryDirectory({
      "bad.js": "(async function () { throw new Error('lost'); })();",
    });
    compile(cwd, join(example, "main.c"), "unwait", "duktape");
    assert.equal(mustRun("./a.out", [join(example, "countdown.js")], { cwd }), COUNTDOWN);
    const { status, stderr } = run("./a.out", ["bad.js"], { cwd });
    assert.deepEqual([status, stderr.split("\n")[0]], [1, "Error: lost"]);
  });

  test("a CMake project links either library, with names of its own that ours use too", () => {
    const cwd = temporaryDirectory({
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.20)
        project(user C)
        find_package(unwait 0.1 REQUIRED)  # an earlier minor version
        foreach(kind unwait shared)
          add_executable(with-\${kind} main.c)
          target_link_libraries(with-\${kind} unwait::\${kind})
        endforeach()`,
      "main.c": `#include <stdio.h>
        #include <string.h>
        #include <unwait.h>
        int skip_trivia, arena_release, json_loadb;
        int main(void) {
          const char *source = ${JSON.stringify(PROGRAM)};
          UnwaitMapOptions map = {.embed = true, .input_map = "{}"};
          UnwaitResult *result = unwait_lower(source, strlen(source), &(UnwaitOptions){.source_map = &map});
          return fputs(result->code, stdout) < 0 || result->diagnostic_count != 1;
        }`,
    });
    mustRun("cmake", ["-S", ".", "-B", "build", `-DCMAKE_PREFIX_PATH=${prefix}`], { cwd });
    mustRun("cmake", ["--build", "build"], { cwd });
    for (const kind of ["unwait", "shared"]) {
      const input = mustRun(join(cwd, `build/with-${kind}`), []);
      assert.equal(mustRun(process.execPath, [], { input }), "42\n");
    }
  });

  test("the libraries define what the header declares, and nothing else", () => {
    const declared = [...readText(find("unwait.h")).matchAll(/^\w.*\b(unwait_\w+)\(/gm)].map(
      (match) => match[1],
    );
    const archive = find("libunwait.a");
    for (const args of [
      ["-g", archive],
      ["-D", archive.replace(/a$/, "so")],
    ]) {
      const symbols = mustRun("nm", ["--defined-only", ...args]).match(/(?<= [A-Z] ).*/g);
      assert.deepEqual(symbols.sort(), declared.sort());
    }
  });

  test("the man page and the completions know the options", () => {
    assert.match(
      readText(find("unwait.1")),
      /\\-\\-source\\-map[^]*\.SS unwait run\n[^]*\\-\\-loop/,
    );
    assert.match(readText(find("_unwait")), /--loop=.*\(node node10 browser\)/);
    assert.match(readText(find("unwait.fish")), /-l form -x -a 'generator state-machine'/);
    const complete = (...words) =>
      mustRun(
        "bash",
        [
          "-c",
          'source "$0"; COMP_WORDS=(unwait "$@"); COMP_CWORD=$#; _unwait; echo "${COMPREPLY[*]}"',
          join(prefix, "share/bash-completion/completions/unwait"),
          ...words,
        ],
        { cwd: prefix },
      ).trim();
    assert.deepEqual(
      [
        complete("hel"),
        complete("bi"),
        complete("--source-m"),
        complete("run", "--lo"),
        complete("a.js", "--form", "s"),
      ],
      ["helpers", "bin", "--source-map", "--loop", "state-machine"],
    );
  });
});

describe("with zig, the library", () => {
  /** Returns the directory with the libraries, and the manual's program linked to each. */
  function buildFor(target, libraries) {
    const build = join(root, "build", target);
    const toolchain = join(root, "cmake/toolchains/zig.cmake");
    mustRun("cmake", ["-S", root, "-B", build, "--toolchain", toolchain, `-DZIG_TARGET=${target}`]);
    mustRun("cmake", ["--build", build]);
    const cwd = temporaryDirectory({ "main.c": MANUAL_PROGRAM });
    mustRun("cmake", ["--install", build, "--prefix", cwd]);
    for (const [name, library] of Object.entries(libraries)) {
      const args = ["cc", "-target", target, "-Iinclude", "main.c", library, "-o", name];
      mustRun(join(root, ".deps/zig/bin/zig"), args, { cwd });
    }
    return cwd;
  }

  test("builds for macOS", () => {
    const libraries = { static: "lib/libunwait.a", shared: "lib/libunwait.dylib" };
    const cwd = buildFor("aarch64-macos", libraries);
    const MACH_O = 0xfeedfacf;
    for (const name in libraries) assert.equal(readFileSync(join(cwd, name)).readUInt32LE(), MACH_O);
  });

  test("builds for Windows, and runs under Wine", { skip: process.arch !== "x64" }, () => {
    const libraries = { "static.exe": "lib/libunwait.a", "bin/shared.exe": "lib/libunwait.dll.a" };
    const cwd = buildFor("x86_64-windows", libraries);
    const wine = { ...env, WINEPREFIX: join(cwd, "wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=" };
    for (const name in libraries) assertIsManualOutput(mustRun("wine", [name], { cwd, env: wine }));
    mustRun("wineserver", ["--wait"], { env: wine });
  });
});

const USER_FILES = {
  "package.json": '{"private": true}',
  "program.js": PROGRAM,
  "use.cjs": `const { transform } = require("unwait");
    eval(transform(${JSON.stringify(PROGRAM)}, { helpers: "import" }).code);`,
  "use.mjs": `import { transformAsync } from "unwait";
    import { rollup } from "unwait/plugin";
    import * as helpers from "unwait/helpers";
    globalThis.unwaitHelpers = helpers;
    rollup();
    eval((await transformAsync(${JSON.stringify(PROGRAM)}, { helpers: "global" })).code);`,
  "types.mts": `import { transform, type TransformError } from "unwait";
    import unwait from "unwait/plugin";
    import { inspect } from "unwait/wasm";
    const name: string = inspect("").functions[0].name;
    const mappings: string | undefined = transform("", { sourceMap: true }).map?.mappings;
    const line = (error: TransformError): number => error.line;
    unwait.vite({ form: "state-machine" });
    // @ts-expect-error
    transform("", { form: "es5" });`,
};

/** Installs the package from `source` into a new project. */
function install(source) {
  const cwd = temporaryDirectory(USER_FILES);
  mustRun("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd });
  return cwd;
}

function assertPackageWorks(cwd) {
  assertKnowsNothingOfCheckout(join(cwd, "node_modules/unwait"));
  mustRun("node_modules/.bin/unwait", ["program.js", "-o", "lowered.js"], { cwd });
  assert.doesNotMatch(readText(cwd, "lowered.js"), /\bawait\b/);
  for (const name of ["lowered.js", "use.cjs", "use.mjs"])
    assert.equal(mustRun(process.execPath, [name], { cwd }), "42\n");
}

describe("npm install", () => {
  test("of the packed tarball", () => {
    const destination = temporaryDirectory();
    const name = mustRun("npm", ["pack", "--silent", "--pack-destination", destination], {
      cwd: root,
    });
    const cwd = install(join(destination, name.trim()));
    assertPackageWorks(cwd);
    const tsc = join(toolchains, "node_modules/typescript/bin/tsc");
    const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
    mustRun(process.execPath, [tsc, ...flags, "types.mts"], { cwd });
    const runProgram = () => run("node_modules/.bin/unwait", ["run", "program.js"], { cwd });
    assert.equal(runProgram().stdout, "42\n");
    const installed = join(cwd, "node_modules/unwait");
    assert.match(readText(installed, "build/NOTICES"), /^== QuickJS[^]*Fabrice Bellard/m);

    // As on a machine that the native files were not built for.
    for (const file of ["unwait", "unwait.node"]) rmSync(join(installed, "build", file));
    rmSync(join(cwd, "lowered.js"));
    assertPackageWorks(cwd);
    assert.match(runProgram().stderr, /`run` needs Linux/);
  });

  test("from git, which builds it; but `npm ci` in a checkout does not", () => {
    const cwd = temporaryDirectory();
    const isSource = (path) =>
      !/^\/(build.*|\.deps|\.git|tests\/cases)$|\/node_modules$/.test(path.slice(root.length));
    cpSync(root, cwd, { recursive: true, filter: isSource });
    const identity = [
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.invalid",
      "-c",
      "commit.gpgSign=false",
    ];
    for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "Test"]])
      mustRun("git", args, { cwd });
    mustRun("npm", ["ci", "--prefer-offline", "--no-audit", "--omit=dev"], { cwd });
    assert.ok(!existsSync(join(cwd, "build")));
    const project = install(`git+${pathToFileURL(cwd)}`);
    rmSync(cwd, { recursive: true });
    assertPackageWorks(project);
  });
});
