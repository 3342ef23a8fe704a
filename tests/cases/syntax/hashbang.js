#!/usr/bin/env node --it's async () => {
// A hashbang stays on the first line.
main();
async function main() { console.log(await 'ran'); }
