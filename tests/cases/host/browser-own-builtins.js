// A page may declare classes with the names of the language's own. The host keeps working.
class Map {}
class Set {
  items = [1];
}
class Proxy {}
function WeakMap() {}
console.log(new Set().items, { a: [new Map()].length });
document.body.addEventListener("click", (event) => console.log(event.type));
document.body.click();
console.log(structuredClone({ b: [2] }), new URL("http://example.com/?q=1").searchParams.get("q"));
