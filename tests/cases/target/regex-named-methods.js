// String methods see named groups.
const pair = /(?<key>\w+)=(?<value>\w*)/, all = /(?<n>\d)x|y(?<n>\d)/g;
console.log("a=1".match(pair).groups.value + " " + "a=1".replace(pair, "$<value>=$<key> $1 $& $$"));
console.log("a=1;".replace(pair, (...args) => JSON.stringify(args)));
console.log("1x y2".replace(all, "[$<n>]") + " " + "1x y2".match(all).join() + " " + "1x y2".search(all));
