// The engine's error messages in V8's words, which say more, and which programs test for.

/** @type {[RegExp, string][]} */
const WORDINGS = [
  [/^cannot read property '(.*)' of (null|undefined)$/s, "Cannot read properties of $2 (reading '$1')"],
  [/^cannot set property '(.*)' of (null|undefined)$/s, "Cannot set properties of $2 (setting '$1')"],
  [/^'(.+)' is not defined$/, "$1 is not defined"],
  [/^(\S+) is not initialized$/, "Cannot access '$1' before initialization"],
];

const NAME = /#?[\p{ID_Continue}$]+$/u;
const KEYWORD = /^(await|case|do|else|in|instanceof|new|of|return|throw|typeof|void|yield)$/;
const UNNAMED = "(intermediate value)";

/** Where the bracket opens that closes `text`, or -1. @param {string} text */
function openingOf(text) {
  let depth = 0;
  for (let at = text.length - 1; at >= 0; at--) {
    const letter = text[at];
    if ("\"'`".includes(letter)) {
      do at = at ? text.lastIndexOf(letter, at - 1) : -1;
      while (text[at - 1] === "\\");
    } else if (")]}".includes(letter)) depth++;
    else if ("([{".includes(letter) && --depth === 0) return at;
  }
  return -1;
}

/** The chain of names, keys and calls that `text` ends with, as V8 shows it. @param {string} text @returns {string | undefined} */
function chainBefore(text) {
  text = text.trimEnd().replace(/\s+\/\/.*$/, "");
  const name = NAME.exec(text.slice(-200))?.[0];
  if (name) {
    const rest = text.slice(0, -name.length).trimEnd();
    const dot = /(\?|(?<!\.))\.$/.exec(rest.slice(-2))?.[0];
    if (!dot) return KEYWORD.test(name) ? undefined : name;
    return `${chainBefore(rest.slice(0, -dot.length)) ?? UNNAMED}${dot}${name}`;
  }
  const open = /[)\]]$/.test(text) ? openingOf(text) : -1;
  if (open < 0) return undefined;
  const inner = text.slice(open + 1, -1).trim();
  const base = chainBefore(text.slice(0, open));
  if (text[open] === "(") {
    if (base) return `${base}(...)`;
    // A compiler's call of an import: `(0, lib.name)()`.
    const imported = /^0,\s*([\w$.]+)$/.exec(inner)?.[1];
    return imported ? `(0 , ${imported})` : /^[\w$.]+$/.exec(inner)?.[0];
  }
  const key = /^(["'])(.*)\1$/.exec(inner)?.[2];
  return base && (key === undefined ? `${base}[${inner}]` : `${base}.${key}`);
}

/**
 * @param {string} message
 * @param {string} before the source up to the call that failed, or empty
 */
function reword(message, before) {
  const callee = chainBefore(before.replace(/\?\.$/, ""));
  const isConstructed = /\bnew\s+[\w$.]+$/.test(before.slice(-200));
  if (callee) return `${callee} is not a ${isConstructed ? "constructor" : "function"}`;
  const [pattern, wording] = WORDINGS.find(([each]) => each.test(message)) ?? [];
  return pattern && wording ? message.replace(pattern, wording) : message;
}

module.exports = { reword };
