// async and await in strings, templates, comments and regular expressions are only text.
/* async function a() { await 1 } */ // async () => await 2
const texts = ['async function () { await x }', "it's \" async () => {", `async ${'}'} ${`await ${{ a: '`' }.a}`} \${ \``, /async \(\) => [/{(]/.source, 'line \
async () => 1'];
async function main() { console.log(texts.join('|'), await `${await 'await'} yield`, /* await */ 'arguments super'); }
main();
