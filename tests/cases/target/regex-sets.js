// The flag v subtracts, intersects, and matches the longest string first.
console.log("a1b2_e".replace(/[\w--[aeiou]--\d]/gv, "#") + " " + "aBcD1".replace(/[\p{ASCII}&&\p{AHex}&&[^a-z]]/gv, "#"));
console.log("abc ab a x".match(/[\q{a|abc|ab}x]/gv).join() + " " + "b".replace(/[\q{|a}]b/v, "empty"));
console.log([/^\p{Emoji_Keycap_Sequence}$/v.test("1\uFE0F\u20E3"), /^[\p{RGI_Emoji_Tag_Sequence}a]$/v.test("a"), /[\&\-]/v.test("-"), /^[[a-c][x-z]]+$/iv.test("AZ")].join());
