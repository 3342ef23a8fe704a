// Named groups fill groups, also when a name is used twice, and each evaluation makes a new object.
const date = () => /(?<year>\d{4})-(\d\d)(?:-(?<day>\d\d))?/g;
const { groups: { year, day = "none" }, 2: month } = date().exec("on 2020-05");
console.log([year, month, day, date() === date(), date() instanceof RegExp, date().global, date().exec("x")].map(String).join());
const either = /(?<n>\d)a\k<n>|b(?<n>\d)\k<n>/;
console.log([either.exec("1a1").groups.n, either.exec("b22").groups.n, either.test("b21")].join());
const odd = /[(?<x>]\((?<__proto__>.)(?<\u0061>\/)/.exec("((p/").groups;
console.log(Object.keys(odd).join() + " " + odd.a + " " + Object.getPrototypeOf(odd));
