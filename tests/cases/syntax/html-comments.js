// In a script, <!-- and a --> that starts a line begin comments.
let n = 2 <!-- it's async () => {
--> await this isn't code (
async function main() { while (n --> 0) console.log(await n) <!-- await '
}
main();
