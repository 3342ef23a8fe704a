// CR LF ends lines, also in strings that continue and after a byte order mark.
const text = 'a\
b';
class A {
  n = 1
  async m() {
    return await
      this.n // note
  }
}
new A().m().then(async v => console.log(text, await v))
