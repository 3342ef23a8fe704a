// For helpers that files share, which lowered code calls as properties of an object.

/**
 * The declarations of some helpers and of that object, for the text of a lowered function.
 * @param {string} holder the object's name
 * @param {unknown[]} pairs the name of each helper, and the helper
 */
function $sharedText(holder, pairs) {
  var text = "";
  var properties = [];
  for (var i = 0; i < pairs.length; i += 2) {
    text += pairs[i + 1] + "\n";
    properties.push(pairs[i] + ": " + /[\w$]+(?=\s*\()/.exec("" + pairs[i + 1]));
  }
  return text + $sharedText + "\nvar " + holder + " = {" + properties.join(", ") + "};";
}
