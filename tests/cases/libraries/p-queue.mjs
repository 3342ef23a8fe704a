import PQueue from "p-queue";
import { setTimeout as sleep } from "node:timers/promises";

const queue = new PQueue({ concurrency: 1 });
queue.on("active", () => console.log("active, size", queue.size));
queue.on("idle", () => console.log("idle"));
queue.add(() => sleep(5, "first")).then(console.log);
queue.add(async () => console.log("low"), { priority: 0 });
queue.add(async () => console.log("high"), { priority: 1 });
const controller = new AbortController();
const aborted = queue.add(() => new Promise(() => controller.abort()), { signal: controller.signal });
await aborted.catch((error) => console.log(error.name));
await queue.add(() => new Promise(() => {}), { timeout: 5 }).catch((error) => console.log(error.name));
await queue.onIdle();
