enum Source { Cache, Network }

class Cache<Value> {
  #known = new Map<string, Value>();

  constructor(private load: (key: string) => Promise<Value>) {}

  async get(key: string): Promise<Value> {
    const source = this.#known.has(key) ? Source.Cache : Source.Network;
    if (source === Source.Network) this.#known.set(key, await this.load(key));
    console.log(key, "from", Source[source]);
    return this.#known.get(key)!;
  }
}

const cache = new Cache((key) => Promise.resolve(key.length));
cache.get("tea").then(() => cache.get("tea")).then(console.log);
