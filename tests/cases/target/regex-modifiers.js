// Modifiers change case, dots and anchors for one group.
console.log(["aB", "AB", "ab"].map(s => /^a(?i:b)$/.test(s)).join() + " " + ["Ab", "AB"].map(s => /^a(?-i:b)$/i.test(s)).join());
console.log([/(?s:.)./.test("\na"), /(?s:.)./.test("a\n"), /(?-s:.)/s.test("\n"), /a(?m:$)/.test("a\nb"), /a(?-m:$)/m.test("a\nb"), /(?m:^)b/.test("a\nb")].join());
console.log([/(?i:(a)\1)1/.test("aA1"), /(?i:[^k])/.test("K"), /(?i:[a-c]+)d/.exec("xAbCd")[0]].join());
