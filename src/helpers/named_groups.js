// Regular expressions with named groups, on engines that may not have those.

/**
 * A regular expression whose matches have `groups`. The engine's own is used if it can be, since a
 * copy of that keeps the names.
 * @param {string} source in which no `\k` refers to a name, and no name has an escape
 * @param {string} flags
 * @returns {RegExp}
 */
function $namedGroups(source, flags) {
  var cache = /** @type {any} */ ($namedGroups);
  var parsed = cache["/" + source] || (cache["/" + source] = $readGroupNames(source));
  var regexp = RegExp(parsed.source, flags);
  return parsed.isNative ? regexp : $addGroupNames(regexp, parsed.names);
}

/** @param {string} source */
function $readGroupNames(source) {
  var names = [""]; // by the number of the group
  var sample = "(?<a>b)";
  var plain = source.replace(/\\[^]|\[(?:\\[^]|[^\]\\])*\]|\((?!\?)|\(\?<([^=!][^>]*)>/g, function (token, name) {
    if (token[0] !== "(") return token;
    if (name && names.indexOf(name) > 0) sample += "|(?<a>c)";
    names.push(name);
    return "(";
  });
  try {
    // A polyfill may take the names, and yet lose them in a string's methods.
    var groups = /** @type {any} */ ("b").match(RegExp(sample)).groups;
    return { source: source, names: names, isNative: groups && groups.a === "b" };
  } catch (_unknownSyntax) {
    return { source: plain, names: names };
  }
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
  maker[symbols.species] = function (/** @type {any} */ original, /** @type {string} */ flags) {
    return $addGroupNames(RegExp(original.source || original, flags), names);
  };
  $define(regexp, "constructor", maker, true);
  return regexp;
}
