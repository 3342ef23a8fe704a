// A failure to save should be reported, and no more.
async function save(note) {
  await new Promise((resolve) => setTimeout(resolve, 10));
  if (!note) throw new Error("the note is empty");
}

async function submit(note) {
  try {
    await save(note);
    console.log("saved");
  } catch (error) {
    console.log("not saved:", error.message);
  }
}

submit("");
