// Async functions, generators and methods with types in every place that takes one.
interface Source<T> { next(): Promise<T> }
async function first<T extends { id: number }>(this: void, items: readonly T[], fallback?: T): Promise<T | undefined> {
  for (const item of items as T[]) if (await (item.id satisfies number)) return item!;
  return fallback;
}
async function* count<T = number>(to: number): AsyncGenerator<number, void, T> {
  for (let i: number = 0; i < to; i++) yield <number>await i;
}
class Store<K, V> implements Source<V> {
  constructor(private readonly value: V) {}
  public async next(): Promise<V> { return await (this.value as V); }
  static async *keys<K>(...keys: K[]): AsyncIterable<K> { yield* keys; }
}
(async <T,>(label: T): Promise<void> => {
  console.log(label + " " + (await first<{ id: number }>([{ id: 0 }, { id: 2 }]))!.id);
  for await (const n of count<never>(2)) console.log(String(n));
  for await (const key of Store.keys<string>("a")) console.log(key);
  try { throw await new Store<string, string>("thrown").next(); } catch (error: unknown) { console.log(error as string); }
})<string>("start");
