// Reads the command's --help texts, so that the man page and the completions cannot fall behind.
import { execFileSync } from "node:child_process";

/**
 * @typedef {object} Option
 * @property {string | undefined} letter
 * @property {string} name
 * @property {string} value as shown: " FILE", "[=a|b]" or ""
 * @property {string[]} choices
 * @property {boolean} needsValue
 * @property {string} help
 */

/** @typedef {{name: string, usage: string, summary: string, options: Option[]}} Command */

const OPTION = /^ {2}(?:-(\w), | {4})--([\w-]+)(\[=\S+\]| \S+)?\s+(.*)$/gm;

/** @param {string} text @returns {Option[]} */
function readOptions(text) {
  return [...text.matchAll(OPTION)].map(([, letter, name, value = "", help]) => ({
    letter,
    name,
    value,
    choices: value.includes("|") ? value.replace(/[ [=\]]/g, "").split("|") : [],
    needsValue: value.startsWith(" "),
    help,
  }));
}

/** The main command, whose name is "", and then the others.
 * @param {string} binary @returns {Command[]} */
export function readCommands(binary) {
  /** @param {string[]} words */
  const helpFor = (...words) => execFileSync(binary, [...words, "--help"], { encoding: "utf8" });
  const names = [...helpFor().matchAll(/^ {2}([a-z]+) {2}/gm)].map((match) => match[1]);
  return ["", ...names].map((name) => {
    const text = name ? helpFor(name) : helpFor();
    const [usage, summary] = text.replace("Usage: ", "").split("\n");
    return { name, usage: usage.trim(), summary, options: readOptions(text) };
  });
}
