import { parseISO } from "date-fns";
import * as v from "valibot";

const Programme = v.object({
  id: v.number(),
  title: v.pipe(v.string(), v.nonEmpty()),
  start: v.pipe(v.string(), v.transform<string, Date>(parseISO)),
  minutes: v.pipe(v.number(), v.integer()),
  tags: v.optional(v.array(v.string())),
});

export type Programme = v.InferOutput<typeof Programme>;

function download(url: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.onload = () => resolve(request.responseText);
    request.onerror = () => reject(new Error(`Cannot load ${url}`));
    request.open("GET", url);
    request.send();
  });
}

export class Schedule {
  #byId = new Map<number, Programme>();

  static async load(url: string): Promise<Schedule> {
    const schedule = new Schedule();
    for (const programme of v.parse(v.array(Programme), JSON.parse(await download(url))))
      schedule.#byId.set(programme.id, programme);
    return schedule;
  }

  get programmes(): Programme[] {
    return [...this.#byId.values()];
  }

  find(id: number): Programme {
    const programme = this.#byId.get(id);
    if (!programme) throw new RangeError(`There is no programme ${id}`);
    return programme;
  }
}
