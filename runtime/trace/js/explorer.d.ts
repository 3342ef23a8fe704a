/** What a run of `explore` lends to the guard: see trace/chance_world.c. */
interface Explorer {
  /** Warns that a call was refused. */
  report(what: string): void;
  /** Has the loop call `finish`, in whichever turn and order it chooses. */
  hold(finish: () => void, subject: string): void;
  /** Chooses whether the operation that is held under `finish` does its deed before a rival. */
  getsAhead(finish: () => void, deed: string, rivalDeed: string): boolean;
  date(): number;
  uid: number;
  gid: number;
  umask: number;
}
