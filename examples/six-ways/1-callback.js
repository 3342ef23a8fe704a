// Boil water, then steep tea: each step is given the function that comes next.
function boil(done) {
  setTimeout(() => done("hot water"), 100);
}

function steep(water, done) {
  setTimeout(() => done(`tea made with ${water}`), 100);
}

boil((water) => {
  steep(water, (tea) => {
    console.log(tea);
  });
});
