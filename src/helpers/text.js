// The text of a lowered function, made to run where its file is not: in a worker or a page. The
// patterns hold after minifying too.

/**
 * Declares, inside the function that `text` spells, all that lowering has made it refer to.
 * @param {string} text
 * @param {Function} [body] a declaration beside it
 */
function $withHelpers(text, body) {
  // The variable that keeps the body, or that ties the function to its mark. Failing that, this
  // declares `undefined`.
  var match = (body ? /\(([\w$]+)\s*\|\||$/ : /\(([\w$]+)\s*\|\|(?:=|\s*function|\s*\(\1)|$/).exec(text);
  var variable = /** @type {RegExpExecArray} */ (match)[1];
  return text.slice(0, -1) + ";\n" + [$carried, body].join("\n") + "var " + variable + "}";
}

/**
 * `$withHelpers` for a method, an arrow or a function with any parameters.
 * @param {string} text
 * @param {Function} [body]
 */
function $portableText(text, body) {
  text = text.replace(/^(?!function\b|[\w$]+\s*=>)(\[.*?\]|[^(]+)/, "function ");
  text = text.replace(/^(?!function\b)([^{]*?=>)\s*([^\s{][\s\S]*)/, "$1 { return $2 }");
  var inline = /^[^{]*\{[^{(]*\breturn\b[^{]*?(function\b[\s\S]*\})[^{}]*\)/.exec(text);
  var inner = "" + (body || (inline ? inline[1] : ""));
  text = $withHelpers(text, body);
  // Libraries that inject by name read the first parameter list. Where that is more than names, the
  // body has it, and stands first without being run.
  if (!/^[^(]*\([\w$\s,]*[^\w$\s,)]/.test(inner)) return text;
  return inner.replace(/^function\s*/, "function ") + " && (" + text + ")";
}
