// Classes, async functions, patterns and loops in a namespace are lowered like any others.
namespace Jobs {
  export let done = 0;
  export const { limit = 2, ...rest } = { extra: true } as { limit?: number; extra: boolean };
  export async function run(...names: string[]) {
    for (const name of names) { await name; done ||= 0; done++; }
    return `${done}/${limit}`;
  }
  export class Job { static #count = 0; id = ++Job.#count + done; }
  export function* ids() { yield new Job().id; yield rest?.extra; }
}
Jobs.run("a", "b").then(text => console.log(text + " " + [...Jobs.ids()].join()));
