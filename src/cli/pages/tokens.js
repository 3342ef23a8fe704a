// One form of a file as tokens, and where each of them stands.
import { tokenAt } from "./page.js";

/** @typedef {{start: number, end: number}} Range of tokens */

/** The index of the last of the rising `numbers` that is at most `value`, or 0.
 * @param {number[]} numbers @param {number} value */
export function lastAtMost(numbers, value) {
  let [low, high] = [0, numbers.length];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (numbers[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

export class Tokens {
  #listing;
  /** The first token of each line. */
  lineStarts = [0];
  /** Where each token starts in the text, and then where the text ends. */
  offsets = [0];

  /** @param {import("./page.js").Listing} listing */
  constructor(listing) {
    this.#listing = listing;
    this.count = listing.length / 3;
    for (let index = 0; index < this.count; index++) {
      const { text, isBreak } = this.at(index);
      this.offsets.push(this.offsets[index] + text.length);
      if (isBreak) this.lineStarts.push(index + 1);
    }
  }

  /** @param {number} index */
  at(index) {
    return tokenAt(this.#listing, index);
  }

  /** The token of the source that it stands for, or -1. @param {number} index */
  originOf(index) {
    return Number(this.#listing[index * 3 + 2]);
  }

  /** Whether it is a token, and neither a space nor a line break. @param {number} index */
  isVisible(index) {
    if (index < 0 || index >= this.count) return false;
    const { isSpace, isBreak } = this.at(index);
    return !isSpace && !isBreak;
  }

  /** Both count from 1. @param {number} index */
  placeOf(index) {
    const line = lastAtMost(this.lineStarts, index);
    return { line: line + 1, column: this.offsets[index] - this.offsets[this.lineStarts[line]] + 1 };
  }

  text(start = 0, end = this.count) {
    let text = "";
    for (let index = start; index < end; index++) text += this.#listing[index * 3];
    return text;
  }
}
