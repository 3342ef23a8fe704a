// The code and the settings, as the part of the address after `#`, which no server is sent.

/** @typedef {{code: string, settings: Record<string, string>}} Shared */

/** @param {BlobPart} content @param {CompressionStream | DecompressionStream} through */
export const piped = (content, through) => new Response(new Blob([content]).stream().pipeThrough(through));

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/** @param {Shared} shared */
export async function toAddress({ code, settings }) {
  const packed = new Uint8Array(await piped(code, new CompressionStream("deflate")).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const inUrl = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const chosen = Object.entries(settings).filter(([, value]) => value);
  return `#${new URLSearchParams([...chosen, ["code", inUrl]])}`;
}

/** Rejects if the code is damaged, which its checksum shows. @param {string} hash
 * @returns {Promise<Partial<Shared>>} */
export async function fromAddress(hash) {
  const { code, ...settings } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (code === undefined) return { settings };
  const packed = bytesOf(code.replaceAll("-", "+").replaceAll("_", "/"));
  return { settings, code: await piped(packed, new DecompressionStream("deflate")).text() };
}
