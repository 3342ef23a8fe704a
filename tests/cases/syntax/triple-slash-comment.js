// Three slashes start an ordinary comment, which stays whole.
(async () => console.log(await 1))();
///# sourceMappingURL=not-a-map.js.map
