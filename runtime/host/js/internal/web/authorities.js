// Loading this has libcurl trust NODE_EXTRA_CA_CERTS besides the system's authorities. As on Node,
// the variable counts as it was when the process started.
const core = require("binding:core");
const curl = require("binding:curl");
const { environment } = require("binding:process");
const { concat } = require("internal/codecs");

const PREFIX = "NODE_EXTRA_CA_CERTS=";
const path = environment()
  .find((line) => line.startsWith(PREFIX))
  ?.slice(PREFIX.length);

if (path) {
  const { existsSync, readFileSync } = /** @type {any} */ (require("fs"));
  const system = curl.systemAuthorities();
  try {
    const files = system && existsSync(system) ? [system, path] : [path];
    const pem = files.flatMap((file) => [readFileSync(file), Uint8Array.of(0x0a)]);
    curl.setAuthorities(concat(pem));
  } catch (/** @type {any} */ { message }) {
    core.write(2, `Warning: Ignoring extra certs from \`${path}\`, load failed: ${message}\n`);
  }
}
