// Half of a surrogate pair prints as one replacement character, and a number is no chunk.
console.log("a😀".slice(0, 2), "😀");
process.stdout.write("\udc00\n");
try {
  process.stdout.write(5);
} catch (error) {
  console.log(error.code, error.message);
}
