// A string that looks like the comment stays: only a real one is dropped.
(async () => console.log(await `
//# sourceMappingURL=inside.map`.length))();
//# sourceMappingURL=source-map-comment.js.map
