// Chains of comparisons that only look like type arguments.
const a = 1, b = 2, c = 3, d = [4], o = { n: 2, less() { return a < this.n && c > (b); } };
const show = (...v: unknown[]) => console.log(v.join());
show(a < b, b < c, c < a, a > b);
show(a < b || c > (a), a < b + 1 > (0 as any), a < d[a - 1], c > (b), o.less());
show(a << b > (c), a < b >> c, a < (b, c), a < b ? c > (a) : 0);
for (let i = 0; i < b; i++) show(i < a, i > a);
