// Where the engine has methods, async ones cannot be constructed either.
for (const f of [{ async m() {} }.m, { async *m() {} }.m, class { static async m() {} }.m]) {
  let outcome; try { new f(); outcome = 'constructed'; } catch (e) { outcome = e.name; }
  console.log(outcome, f.hasOwnProperty('caller'), f.hasOwnProperty('arguments'));
}
