// Regular expressions with named groups, on engines that may not have those.

/**
 * A regular expression whose matches have `groups`. The engine's own is used if it can be, since a
 * copy of that keeps the names.
 * @param {string} source in which no `\k` refers to a name
 * @param {string} flags
 * @returns {RegExp}
 */
function $namedGroups(source, flags) {
  var cache = /** @type {any} */ ($namedGroups);
  var parsed = cache["/" + source] || (cache["/" + source] = $withoutGroupNames(source));
  return parsed.isNative ? RegExp(source, flags) : $addGroupNames(RegExp(parsed.source, flags), parsed.names);
}

/** @param {string} source */
function $withoutGroupNames(source) {
  /** @type {string[]} by the number of the group */
  var names = [""];
  var hasDuplicates = false;
  var plain = source.replace(/\\[^]|\[(?:\\[^]|[^\]\\])*\]|\((?!\?)|\(\?<([^=!][^>]*)>/g, function (token, name) {
    if (token[0] !== "(") return token;
    name = (name || "").replace(/\\u(\w{4}|\{\w+\})/g, function (/** @type {string} */ _, /** @type {string} */ digits) {
      var code = parseInt(digits.replace("{", ""), 16);
      return code > 0xffff ? String.fromCharCode(0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff)) : String.fromCharCode(code);
    });
    if (name && names.indexOf(name) > 0) hasDuplicates = true;
    names.push(name);
    return "(";
  });
  try {
    // A polyfill that takes names cannot always tell which of two groups has matched.
    var isNative = /** @type {any} */ (RegExp(hasDuplicates ? "(?<a>b)|(?<a>c)" : "(?<a>b)")).exec("b").groups.a === "b";
  } catch (_unknownSyntax) {
    isNative = false;
  }
  return { source: plain, names: names, isNative: isNative };
}

/** @param {ArrayLike<unknown>} captures @param {string[]} names */
function $groups(captures, names) {
  var groups = Object.create(null);
  names.forEach(function (name, number) {
    if (name && groups[name] === void 0) $put(groups, name, captures[number]);
  });
  return groups;
}

/**
 * Gives `regexp` methods of its own that know of `names`.
 * @param {RegExp} regexp
 * @param {string[]} names
 */
function $addGroupNames(regexp, names) {
  var inherited = /** @type {any} */ (RegExp.prototype);
  var symbols = /** @type {any} */ (typeof Symbol === "function" ? Symbol : {});
  $define(regexp, "exec", /** @this {RegExp} @param {string} text */ function (text) {
    var match = inherited.exec.call(this, text);
    if (match) match.groups = $groups(match, names);
    if (match && match.indices) match.indices.groups = $groups(match.indices, names);
    return match;
  }, true);
  if (!symbols.replace) return regexp;
  $define(regexp, symbols.replace, /** @this {RegExp} @param {string} text @param {any} by */ function (text, by) {
    return inherited[symbols.replace].call(this, text, typeof by === "function" ? function () {
      var args = $slice(arguments, 0);
      if (typeof args[args.length - 1] !== "object") args.push($groups(args, names));
      return $call(by, void 0, args);
    } : String(by).replace(/\$\$|\$<([^>]*)>/g, function (token, name) {
      return token === "$$" ? token : names.map(function (each, number) {
        return each && each === name ? (number > 9 ? "$" : "$0") + number : "";
      }).join("");
    }));
  }, true);
  // `matchAll` and `split` work on a copy.
  /** @type {any} */
  var maker = {};
  maker[symbols.species] = function (/** @type {RegExp} */ original, /** @type {string} */ flags) {
    return $addGroupNames(RegExp(original.source, flags), names);
  };
  $define(regexp, "constructor", maker, true);
  return regexp;
}
