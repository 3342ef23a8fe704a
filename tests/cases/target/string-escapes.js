// Code point escapes work in strings and keys, beside other escapes, and do not make a directive.
const codes = s => s.split("").map(c => c.charCodeAt(0).toString(16)).join(" ");
console.log(codes("\u{41}\u{000042}\\u{43}\u{27}\u{22}\u{10FFFF}\u{D83D}\u{DE00}"));
console.log(codes('\u{a}\u{2028}\\\u{5C}'));
console.log(Object.keys({ "\u{61}": 1, \u{62}: 2, c\u{64}: 3 }).join());
function sloppy() { "use\u{20}strict"; return typeof this; }
console.log(sloppy());
