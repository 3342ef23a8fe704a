// Until a semicolon is inserted before it, each `await` here stands where only a name could.
export async function count(limit: number): Promise<number> {
  let total = 0
  await null
  for (;;) {
    if (++total === limit) break
    await total
  }
  return total
}
count(3).then((total) => console.log(total))
