// Checks on source maps, with acorn's tokens as the truth.
import assert from "node:assert/strict";
import { decodedMappings, traceSegment, TraceMap } from "@jridgewell/trace-mapping";
import { parseProgram } from "./syntax.mjs";

/** @typedef {{text: string, type: string, line: number, column: number}} Token lines count from 0 */

/** @param {string} code @returns {Token[]} */
export function tokensOf(code) {
  const text = code.replace(/^\ufeff/, "");
  /** @type {any[]} */
  const tokens = [];
  // A failed attempt at a script leaves its tokens behind.
  const onToken = (/** @type {any} */ token) => {
    if (token.start < (tokens.at(-1)?.start ?? 0)) tokens.length = 0;
    if (token.start === tokens.at(-1)?.start && token.end === tokens.at(-1)?.end) return;
    tokens.push(token);
  };
  parseProgram(text, { locations: true, onToken });
  return tokens
    .filter(({ type }) => !["eof", "template", "invalidTemplate", "jsxText"].includes(type.label))
    .map(({ type, start, end, loc }) => ({
      text: text.slice(start, end),
      type: type.label,
      line: loc.start.line - 1,
      column: loc.start.column,
    }));
}

/** @param {number} line @param {number} column */
const keyOf = (line, column) => line * 2 ** 26 + column;

/** @param {Token[]} tokens */
const byPlace = (tokens) =>
  new Map(tokens.map((token) => [keyOf(token.line, token.column), token]));

/** @param {string} word */
const withoutOurAffix = (word) => word.replace(/^_uw\d*_|_uw\d*_\d\w*$/, "");

/**
 * Asserts that each name that the map gives is that of the tokens at both ends.
 * @param {string} source @param {string} code @param {any} json
 * @returns {Token[]} the tokens of `source` that no like token of `code` leads back to
 */
export function findUnreached(source, code, json) {
  const map = new TraceMap(json);
  const unreached = byPlace(tokensOf(source));
  const originals = new Map(unreached);
  const generated = byPlace(tokensOf(code));
  for (const [line, segments] of decodedMappings(map).entries()) {
    for (const [column, , sourceLine = -1, sourceColumn = 0, name] of segments) {
      const key = keyOf(sourceLine, sourceColumn);
      const [token, original] = [generated.get(keyOf(line, column)), originals.get(key)];
      if (!token || !original) continue;
      const isSame = token.text === original.text || withoutOurAffix(token.text) === original.text;
      if (isSame) unreached.delete(key);
      if (name === undefined || original.type !== "name") continue;
      assert.equal(map.names[name], original.text);
      assert.ok(isSame, `${token.text} at ${line + 1}:${column} is named ${original.text}`);
    }
  }
  return [...unreached.values()];
}

/** The words that lowering takes away. */
const REWRITTEN = /^(async|await|yield|arguments|using|of|let|target|static)$/;

/** Asserts that each identifier of `source` is reached from itself in `code`.
 * @param {string} source @param {string} code @param {any} json */
export function assertMapsBack(source, code, json) {
  const lost = findUnreached(source, code, json);
  const lines = source.split(/\r?\n/);
  // The name in `super.name` may become a string.
  const followsSuper = (/** @type {{line: number, column: number}} */ { line, column }) =>
    lines[line]?.slice(0, column).endsWith("super.");
  assert.deepEqual(
    lost.filter((token) => token.type === "name" && !REWRITTEN.test(token.text) && !followsSuper(token)),
    [],
  );
}

/**
 * Asserts that `composed` sends each token of `code` where `outer` and then `inner` do.
 * @param {string} code @param {{outer: any, inner: any, composed: any}} maps
 * @returns {number} how many tokens have an original
 */
export function assertComposed(code, maps) {
  const [outer, inner, composed] = [maps.outer, maps.inner, maps.composed].map(
    (json) => new TraceMap(json),
  );
  let count = 0;
  for (const { line, column, text } of tokensOf(code)) {
    const [, , middleLine, middleColumn = 0] = traceSegment(outer, line, column) ?? [];
    const expected =
      middleLine === undefined ? null : traceSegment(inner, middleLine, middleColumn);
    const actual = traceSegment(composed, line, column);
    assert.deepEqual(
      actual?.slice(1, 4) ?? [],
      expected?.slice(1, 4) ?? [],
      `${line + 1}:${column}`,
    );
    if (expected?.[4] !== undefined && expected[0] === middleColumn && actual?.[4] !== undefined)
      assert.equal(composed.names[actual[4]], inner.names[expected[4]], text);
    if (expected) count++;
  }
  return count;
}

/** The map in the comment that ends `code`. @param {string} code */
export function embeddedMap(code) {
  const [, base64] =
    /\n\/\/# sourceMappingURL=data:application\/json;.*base64,(.*)\n$/.exec(code) ?? [];
  return JSON.parse(Buffer.from(base64, "base64").toString());
}
