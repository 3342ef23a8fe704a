// A block's variable must not hide the function that `new.target` is compared with.
function Declared() { { let Declared = 1; } return new.target; }
var Named = function Named() { for (const Named of [1]); return new.target; };
function Strict() { "use strict"; { function Strict() {} } return (() => new.target)(); }
for (const F of [Declared, Named, Strict]) console.log(String(new F() === F), String(F()));
