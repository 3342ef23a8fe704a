// Microtasks run between two timers. Try --loop node10, where both timers run first.
for (const name of ["first", "second"]) {
  setTimeout(() => {
    console.log(name, "timer");
    Promise.resolve().then(() => console.log(name, "microtask"));
  }, 0);
}
