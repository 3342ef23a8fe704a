import pLimit from 'p-limit';
import { setTimeout as sleep } from 'node:timers/promises';
const limit = pLimit(2);
const load = async (name) => { console.log('start', name, limit.activeCount, limit.pendingCount); await sleep(1); return name.toUpperCase(); };
console.log(await Promise.all(['a', 'b', 'c', 'd'].map((name) => limit(() => load(name)))));
console.log(await limit.map([1, 2, 3], async (n) => n * 2), await limit(() => Promise.reject(new Error('refused'))).catch(String));
