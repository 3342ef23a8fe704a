// Node's `zlib` is here only for packages that ask whether a stream is one of its own, as Koa does.
const { lacking } = require("internal/failures");

for (const name of "BrotliCompress BrotliDecompress Deflate DeflateRaw Gunzip Gzip Inflate InflateRaw Unzip".split(" ")) {
  const verb = name[0].toLowerCase() + name.slice(1);
  lacking(module.exports, "zlib", `${name} create${name} ${verb} ${verb}Sync`);
}
