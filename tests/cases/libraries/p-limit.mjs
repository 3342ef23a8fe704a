import pLimit from "p-limit";

const limit = pLimit(2);
async function work(name, turns) {
  console.log("start", name, "active", limit.activeCount, "pending", limit.pendingCount);
  while (turns--) await null;
  return name.toUpperCase();
}
console.log(await Promise.all([limit(work, "a", 9), limit(work, "b", 1), limit(() => work("c", 2))]));
