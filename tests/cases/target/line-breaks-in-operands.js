// Comments and line breaks inside lowered expressions do not end a return, a throw or a yield.
const object = { list: [1, 2] };
function chain() { return object // first
  ?.list /* second */
  ?.length // third
  ?? 0; }
function template() { return `
${ // inside
  1 }
`.length; }
function spread() { return [ // open
  ...object.list, // copied
]; }
function keys() { return { // open
  ...object, // copied
  ["k" // key
  ]: 1, }; }
function power() { return 2 // base
  ** 3; }
function call() { return Math // holder
  .max( // open
    ...object.list, // all
  ); }
console.log(JSON.stringify([chain(), template(), spread(), keys(), power(), call()]));
