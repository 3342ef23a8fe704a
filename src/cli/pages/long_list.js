// A pane of any number of rows, of which only those near the view are in the document.
import { element, fill } from "./page.js";

const ROW = 22; // pixels
const SPARE_ROWS = 60;
// Browsers limit an element's height. Beyond this, a pixel of scrolling passes more than one.
const MOST_HEIGHT = 8e6;

export class LongList {
  #pane;
  #rows = element("div", "");
  #track = element("div", "", this.#rows);
  #count = 0;
  /** @type {(index: number) => HTMLElement} */
  #rowAt = () => element("div", "line");
  #drawn = "";

  /** @param {HTMLElement} pane */
  constructor(pane) {
    this.#pane = pane;
    pane.classList.add("long");
    pane.style.setProperty("--row", `${ROW}px`);
    pane.replaceChildren(this.#track);
    pane.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(pane);
  }

  /** How many pixels of rows a pixel of scrolling passes. */
  get #scale() {
    const { clientHeight } = this.#pane;
    return Math.max(1, (this.#count * ROW - clientHeight) / (MOST_HEIGHT - clientHeight));
  }

  /** @param {number} count @param {(index: number) => HTMLElement} rowAt
   * @param {number} focus a row to bring into view, or -1 */
  show(count, rowAt, focus) {
    this.#count = count;
    this.#rowAt = rowAt;
    this.#track.style.height = `${Math.min(count * ROW, MOST_HEIGHT)}px`;
    this.#drawn = "";
    this.reveal(focus);
  }

  /** @param {number} focus a row to bring into view, or -1 */
  reveal(focus) {
    const pane = this.#pane;
    const top = focus * ROW - pane.scrollTop * this.#scale;
    if (focus >= 0 && (top < 0 || top + ROW > pane.clientHeight)) {
      pane.scrollTop = (focus * ROW - (pane.clientHeight - ROW) / 2) / this.#scale;
    }
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#pane;
    const top = scrollTop * this.#scale;
    // In whole blocks, so that most scrolling redraws nothing and keeps a selection.
    const first = Math.max(0, Math.floor(top / ROW / SPARE_ROWS) - 1) * SPARE_ROWS;
    const end = Math.min(this.#count, first + 3 * SPARE_ROWS + Math.ceil(clientHeight / ROW));
    this.#rows.style.translate = `0 ${first * ROW - (top - scrollTop)}px`;
    if (this.#drawn === `${first} ${end}`) return;
    this.#drawn = `${first} ${end}`;
    fill(
      this.#rows,
      Array.from({ length: end - first }, (_, index) => this.#rowAt(first + index)),
    );
  }
}
