// From the main script, Node runs these two in either order. `unwait run` lets the timer win.
setTimeout(() => console.log("timer"), 0);
setImmediate(() => console.log("immediate"));
