// Boil water, then steep tea: each step is an object that tells its listeners when it is done.
const { EventEmitter } = require("node:events");

function boil() {
  const kettle = new EventEmitter();
  setTimeout(() => kettle.emit("done", "hot water"), 100);
  return kettle;
}

function steep(water) {
  const pot = new EventEmitter();
  setTimeout(() => pot.emit("done", `tea made with ${water}`), 100);
  return pot;
}

boil().on("done", (water) => {
  steep(water).on("done", (tea) => console.log(tea));
});
