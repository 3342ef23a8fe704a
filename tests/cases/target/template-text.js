// A template's text keeps its quotes, backslashes, line breaks and odd characters.
const codes = s => s.split("").map(c => c.charCodeAt(0).toString(16)).join(" ");
console.log(`"double" 'single' \`back\` \${no} $ $$ {} \\ \/ </script>`);
console.log(codes(`\0${1}\x001\u{0}1\u{22}\u{5c}\u{a}\u{1F600}\u2028\v`));
console.log(codes(`a
 b\
c`));
console.log([``, `${""}`, `${1}${2}`, `${1 + 2}${[3, 4]}`, `a${`b${`c`}`}`, `x`.length, typeof `${1}`, `${1 ? 2 : 3}!`].join("|"));
console.log(String(`${1}` * `2${0}` - -`1`) + new String(`${1}a`).length + `a${1}`[1]);
