const url = require('url');
const querystring = require('querystring');
for (const text of ['/a/b?x=1&x=2&y[z]=+%C3%A9#h', 'http://me:pw@Example.test:81/a b?q', '//host/path', 'mailto:a@b.test']) {
  console.log(JSON.stringify(url.parse(text, true)), url.format(url.parse(text)));
}
console.log(url.format({ protocol: 'http', host: 'h', pathname: 'p', query: { a: [1, 2], b: ' ' } }), url.resolve('/a/b', '../c'));
console.log(url.format(new URL('http://u:p@h/?q#f'), { auth: false, fragment: false }), { ...url.urlToHttpOptions(new URL('http://u@[::1]:8/p?q')) });
console.log(querystring.parse('a=1&&b&c=x=y&%zz=%E9&__proto__=1&a=2&a=3'), querystring.parse('a:1;b:2', ';', ':', { maxKeys: 1 }));
console.log(querystring.stringify({ a: [1, 'é'], b: null, c: {}, d: true, e: [], 'f g': NaN }), querystring.parse(undefined));
