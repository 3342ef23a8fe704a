// path, URL and URLSearchParams on awkward input.
const path = require('path');
const url = require('url');
for (const name of ['', '.', '..', '/', '//', 'a', '/a', 'a/', '/a/b.tar.gz/', '../a/./../..', '/../a//b', '.hidden', 'a/b.', 'a//b', './']) {
  console.log(JSON.stringify([name, path.normalize(name), path.dirname(name), path.basename(name, '.gz'), path.extname(name), path.join('x', name), path.resolve('/r/s', name), path.relative('/a/c', `/${name}`), path.parse(name)]));
}
console.log(path.format({ dir: 'd', name: 'n', ext: 'txt' }), path.format({ root: '/', base: 'b' }), path.join(), path.posix === path);
for (const input of [
  'HTTP://User:p@ss@Example.COM:80/a/./b/../c d?q=é\'#f g', 'https://h:0443', 'http:\\\\h\\a', 'http:rel', 'https:other', '//host/x', '/root', '../../up', '?q', '#f', '', 'a/%2e%2E/b/.',
  'http://0x7f.1/', 'http://[0:0:1:0:0:0:0:1]:8/', 'http://[::ffff:1.2.3.4]', 'http://[::]', 'file:///a b/../c', 'file://localhost/x', 'mailto:a@b?x', 'git+ssh://h/p/../q', 'x:/a', ' \thttp://h/\n ',
  'http://', 'http://h:99999', 'http://a b/', 'http://1.2.3.256', 'http://[::1', 'http://@/',
]) {
  try {
    const { href, origin, host, pathname, search, hash } = new URL(input, 'http://base/one/two?b#c');
    console.log(JSON.stringify([href, origin, host, pathname, search, hash]));
  } catch (error) { console.log(error.code, error.input); }
}
const address = new URL('http://h/p?a=1&b=%zz+c&a=2&flag');
address.searchParams.set('a', 'x&y z~*');
address.searchParams.append('é', '');
address.searchParams.delete('flag');
console.log(address, URL.canParse('nope'));
Object.assign(address, { protocol: 'https', host: 'n:8443', pathname: 'a b?', search: 'z=1&y=2', hash: 'h', username: 'u:', port: 'bad' });
address.searchParams.sort();
console.log(JSON.stringify(address), [...address.searchParams.keys()], new URLSearchParams({ a: 1 }), `${new URLSearchParams([['a', 'b']])}`, address.searchParams.get('none'));
console.log(url.pathToFileURL('/a b/#%?é/').href, url.fileURLToPath('file:///a%20b/%C3%A9'));
console.log(new URL('http://Bücher.example/').host, URL.parse('nope'), URL.parse('/a', 'http://h') instanceof URL);
const [read, unread] = [new URL('http://h/?a'), new URL('http://h/?a')];
console.log(read.searchParams.size, require('util').isDeepStrictEqual(read, unread));
try { read.href = 'nope'; } catch (error) { console.log(error.code, read.href); }
