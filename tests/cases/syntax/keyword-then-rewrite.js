// Code that is wrapped in a call may follow a keyword with no space between.
function f(){return{__proto__:{m(){return 1}},async m(){return super.m()}}}
async function*g(){yield*[typeof{async m(){super.x}}];return{async.5(){return 2}}}
(async()=>{const i=g();console.log(await f().m(),(await i.next()).value,await(await i.next()).value[.5]())})();
