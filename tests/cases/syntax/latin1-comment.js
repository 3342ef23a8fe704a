// Bytes that are not UTF-8 may stand in comments: café
async function main() { /* naé ve */ console.log(await 'ok'); }
main();
