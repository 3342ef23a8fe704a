// A chain gives undefined, not false or null, whatever surrounds it, and lets falsy values through.
const values = [null, undefined, 0, "", false, { length: 0 }, { length: 2 }];
console.log(values.map(v => String(v?.length)).join());
console.log(values.map(v => v?.length ? "y" : !v?.valueOf ? "none" : "n").join());
console.log(values.map(v => { if (v?.length || v?.toFixed) return 1; while (v?.missing); return String(v?.length && 2); }).join());
console.log(values.map(v => typeof (v ?? "default")).join());
console.log(values.map(v => [v?.length === undefined, v?.length == null, void v?.a, v?.length > 0].join("")).join());
