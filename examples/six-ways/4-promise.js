// Boil water, then steep tea: each step returns a promise, and `then` chains them.
function boil() {
  return new Promise((resolve) => setTimeout(resolve, 100, "hot water"));
}

function steep(water) {
  return new Promise((resolve) => setTimeout(resolve, 100, `tea made with ${water}`));
}

boil()
  .then(steep)
  .then((tea) => console.log(tea));
