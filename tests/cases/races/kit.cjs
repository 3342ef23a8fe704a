// Each program here passes in the usual order, and fails in another. Given the argument "mended",
// it takes the cure, and must pass in all.
const fs = require("fs");

exports.isMended = process.argv[2] === "mended";

exports.sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

exports.scratch = () => fs.mkdtempSync(`${require("os").tmpdir()}/race-`);

exports.check = (isRight) => {
  console.log(isRight ? "right" : "wrong");
  if (!isRight) process.exitCode = 1;
};

// Gives a function that runs each task after the one before.
exports.serial = () => {
  let last = Promise.resolve();
  return (task) => (last = last.then(task));
};
