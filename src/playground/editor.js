// CodeMirror as the pane of the source: it shows errors in place, and is linked like any other pane.
import { javascript } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { lastAtMost, Tokens } from "../cli/pages/tokens.js";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: [tags.string, tags.number, tags.regexp], class: "literal" },
  { tag: tags.comment, class: "comment" },
  { tag: tags.typeName, class: "type" },
]);
const LINKED = Decoration.mark({ class: "linked" });
const LIT = Decoration.line({ class: "lit" });

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setLight = StateEffect.define();
const lightField = StateField.define({
  create: () => Decoration.none,
  update: (light, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setLight))?.value ?? (docChanged ? Decoration.none : light),
  provide: (field) => EditorView.decorations.from(field),
});

/** @param {string} language */
const supportFor = (language) => javascript({ typescript: language.startsWith("ts"), jsx: language !== "ts" });

export class Editor {
  /** @type {import("../cli/pages/links.js").OnPoint} */
  onPoint = () => {};
  #view;
  #language = new Compartment();
  /** Those of the text, or none if that has changed since it was lowered. */
  #tokens = new Tokens([]);

  /** @param {HTMLElement} parent @param {() => void} onEdit */
  constructor(parent, onEdit) {
    const onUpdate = (/** @type {import("@codemirror/view").ViewUpdate} */ update) => {
      if (update.docChanged) this.#tokens = new Tokens([]);
      if (update.transactions.some((each) => each.docChanged && !each.isUserEvent("load"))) onEdit();
      if (!update.selectionSet || update.docChanged) return;
      // CodeMirror takes no other change while it is making one.
      queueMicrotask(() => this.onPoint(this.tokenAtCaret(), "typing"));
    };
    this.#view = new EditorView({
      parent,
      extensions: [
        basicSetup,
        lintGutter(),
        lightField,
        syntaxHighlighting(COLOURS),
        this.#language.of([]),
        EditorState.tabSize.of(2),
        EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0" }),
        EditorView.updateListener.of(onUpdate),
      ],
    });
    const { contentDOM } = this.#view;
    /** @param {MouseEvent} event */
    const tokenOf = ({ clientX: x, clientY: y }) => {
      const { pos, assoc } = this.#view.posAndSideAtCoords({ x, y }, false);
      return this.#tokenAt(assoc < 0 ? pos - 1 : pos);
    };
    contentDOM.onpointermove = (event) => {
      if (event.pointerType === "mouse" && !event.buttons) this.onPoint(tokenOf(event), "hover");
    };
    contentDOM.onpointerleave = (event) => event.pointerType === "mouse" && this.onPoint(-1, "hover");
    contentDOM.onclick = (event) => this.onPoint(tokenOf(event), "click");
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /** Replaces the text, which is not an edit. @param {string} code */
  load(code) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: code.replace(/^\ufeff/, "") };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true, userEvent: "load" });
  }

  /** @param {string} language */
  setLanguage(language) {
    this.#view.dispatch({ effects: this.#language.reconfigure(supportFor(language)) });
  }

  /** @param {Tokens} tokens of the present text */
  setTokens(tokens) {
    this.#tokens = tokens;
  }

  /** Tokens leave out a byte order mark, which a pasted text may have. */
  get #shift() {
    return Number(this.#view.state.sliceDoc(0, 1) === "\ufeff");
  }

  /** @param {number} offset */
  #tokenAt(offset) {
    const token = lastAtMost(this.#tokens.offsets, offset - this.#shift);
    return this.#tokens.isVisible(token) ? token : -1;
  }

  /** The token after the caret, else the one before it, else -1. */
  tokenAtCaret() {
    const { head } = this.#view.state.selection.main;
    return Math.max(this.#tokenAt(head), this.#tokenAt(head - 1));
  }

  get hasFocus() {
    return this.#view.hasFocus;
  }

  /** @param {import("../cli/pages/links.js").Light} light @param {boolean} mayScroll */
  light({ linked, near }, mayScroll) {
    const { doc } = this.#view.state;
    const offsetOf = (/** @type {number} */ token) => this.#tokens.offsets[token] + this.#shift;
    if (!this.#tokens.count) return;
    const lines = new Set(near.map((token) => doc.lineAt(offsetOf(token)).from));
    const ranges = [
      ...Array.from(lines, (from) => LIT.range(from)),
      ...Array.from(new Set(linked), (token) => LINKED.range(offsetOf(token), offsetOf(token + 1))),
    ];
    this.#view.dispatch({ effects: setLight.of(Decoration.set(ranges, true)) });
    const first = linked[0] ?? near[0];
    if (!mayScroll || first === undefined) return;
    // CodeMirror's own scrolling would move the page as well.
    const { scrollDOM } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(offsetOf(first));
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  /** Where a diagnostic's line and column are, which count U+2028 as a break and a pair as one character.
   * @param {import("./compiler.js").Diagnostic} diagnostic */
  #offsetOf({ line, column }) {
    const lines = this.code.slice(this.#shift).split(/[\n\u2028\u2029]/);
    const before = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, this.#shift);
    const within = Array.from(lines[line - 1] ?? "").slice(0, column - 1).join("");
    return Math.min(before + within.length, this.#view.state.doc.length);
  }

  /** @param {import("./compiler.js").Diagnostic[]} diagnostics */
  showDiagnostics(diagnostics) {
    const { state } = this.#view;
    const marks = diagnostics.map((diagnostic) => {
      const { severity, message, help } = diagnostic;
      const from = this.#offsetOf(diagnostic);
      const to = state.wordAt(from)?.to ?? from;
      const end = Math.min(Math.max(to, from + 1), state.doc.lineAt(from).to);
      return { from, to: end, severity, message: help ? `${message}\nhelp: ${help}` : message };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
