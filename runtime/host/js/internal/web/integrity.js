// Subresource Integrity: the `integrity` option of `fetch`.
const { newHash } = require("binding:crypto");
const { CODECS } = require("internal/codecs");

/** Only the strongest of the listed hashes counts. A list with none that is known allows anything.
 * @param {Uint8Array} body @param {string} integrity */
function hasIntegrity(body, integrity) {
  const listed = [...integrity.matchAll(/(?<!\S)sha(256|384|512)-([\w+/-]*)/gi)];
  if (listed.length === 0) return true;
  const bits = Math.max(...listed.map(([, size]) => Number(size)));
  const hash = newHash(`SHA${bits}`);
  hash.update(body);
  const actual = CODECS.base64url.decode(hash.digest());
  return listed.some(
    ([, size, sum]) =>
      Number(size) === bits && sum.replaceAll("+", "-").replaceAll("/", "_") === actual,
  );
}

module.exports = { hasIntegrity };
