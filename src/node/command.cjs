#!/usr/bin/env node
// The package's `unwait` command: the native one where that fits, and else WebAssembly.
"use strict";
const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const { join, sep } = require("node:path");
const { BUILD, builtFile, loadAddon } = require("./built.cjs");

/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2"];

/** Stands in for the process, down to the signal that ends it.
 * @param {string} path @param {string[]} args */
function runNative(path, args) {
  const child = spawn(path, args, { stdio: "inherit" });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  child.on("exit", (status, signal) => {
    process.exitCode = status ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

const args = process.argv.slice(2);
const native = join(BUILD, "unwait");
if (loadAddon() && existsSync(native)) {
  runNative(native, args);
} else {
  const withSlashes = args.map((argument) => argument.replaceAll(sep, "/"));
  require(builtFile("unwait-command.cjs"))({ arguments: withSlashes });
}
