// A read that began before a write fills the cache after the write has cleared it.
const fs = require("fs/promises");
const { check, isMended, scratch } = require("./kit.cjs");

const file = `${scratch()}/price`;
let cached, version = 0;
async function get() {
  if (cached) return cached;
  const before = version;
  const price = await fs.readFile(file, "utf8");
  if (!isMended || version === before) cached = price;
  return price;
}
async function set(price) {
  await fs.writeFile(file, price);
  cached = undefined;
  version++;
}

set("1")
  .then(() => Promise.all([get(), set("2")]))
  .then(async () => check((await get()) === "2"));
