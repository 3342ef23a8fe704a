// The file may end in a comment with no line break.
(async () => console.log(await 'done'))() // end