// No async function can be constructed, and none has the caller or arguments of a sloppy function.
async function declared() {}
async function* generator() {}
const all = [declared, generator, async function () {}, async () => {}, { async m() {} }.m, async function self() { self(); }];
for (const f of all) {
  let outcome; try { new f(); outcome = 'constructed'; } catch (e) { outcome = e.name; }
  console.log(outcome, f.hasOwnProperty('prototype'), f.hasOwnProperty('caller'), f.hasOwnProperty('arguments'));
}
try { new async function () {}; } catch (e) { console.log(e.name); }
try { class A extends declared {} } catch (e) { console.log(e.name); }
