// How sure a `require` or an `import` is to run, judged by the tokens before it.
const { default: jsTokens } = require("internal/js-tokens");

const TEXT = /Comment|String|Template|RegularExpression/;
const CONDITIONS = ["?", "&&", "||", "??", "=>", "if", "else"];
const DECLARATIONS = [";", "const", "export", "import", "let", "var"];

/**
 * "text" is in a comment or a string, "guarded" in a `try`, "maybe" in a function or a branch.
 * @param {string} source @param {number} offset @returns {"text" | "guarded" | "maybe" | "always"}
 */
function certaintyAt(source, offset) {
  /** The token before each open brace. @type {string[]} */
  const braces = [];
  let [end, previous, isConditional] = [0, "", false];
  for (const { type, value } of jsTokens(source)) {
    end += value.length;
    if (end > offset && TEXT.test(type)) return "text";
    if (/WhiteSpace|LineTerminator|Comment/.test(type)) continue;
    if (braces.length === 0 && CONDITIONS.includes(value)) isConditional = true;
    if (braces.length === 0 && DECLARATIONS.includes(value) && source[end] !== "(")
      isConditional = false;
    if (end > offset) break;
    if (value === "{") braces.push(previous);
    if (value === "}") braces.pop();
    previous = value;
  }
  if (previous === ".") return "text";
  if (braces.includes("try")) return "guarded";
  return braces.length > 0 || isConditional ? "maybe" : "always";
}

module.exports = { certaintyAt };
