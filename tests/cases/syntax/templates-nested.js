// Async functions and awaits stand deep inside template literals.
const tag = (parts, ...values) => parts.raw.join('|') + values.map(v => typeof v).join();
async function main() { console.log(`a ${1} \` ${`b ${{ c: await 'c' }.c} $ {`} ${await (async () => `d${await 'e'}`)()} ${2}`, tag`x${async () => {}}\y${await 1}`); }
main();
