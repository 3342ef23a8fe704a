// Modifiers go in any allowed order, and each can also be a member's name.
abstract class Base<T> {
  protected static readonly made: string[] = [];
  public abstract readonly kind: T;
  protected abstract get size(): number;
  describe(): string { return "base"; }
  static describe() { return "static base"; }
}
class Leaf extends Base<"leaf"> {
  public override readonly kind = "leaf";
  protected override get size(): number { return 1; }
  public static override describe() { return super.describe() + "!"; }
  override describe?(): string;
  override describe() { return super.describe() + this.size; }
  private private = 1; readonly readonly = 2; static static = 3; public get get() { return 4; }
  abstract<T>(v: T) { return v; }
  declare?: number;
}
const leaf: any = new Leaf();
console.log([leaf.kind, leaf.describe(), Leaf.describe(), leaf.private, leaf.readonly, Leaf.static, leaf.get, leaf.abstract(5)].join());
console.log(Object.keys(leaf).join());
