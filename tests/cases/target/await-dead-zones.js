// A binding is dead until its awaited initializer ends, and dead again in the next turn.
const peek = f => { try { return f(); } catch (e) { return e.name; } };
(async () => {
  const log = [];
  for (let turn = 0; turn < 2; turn++) {
    const read = () => value;
    log.push(peek(read));
    const value = await (log.push(peek(read)), turn);
    log.push(peek(read));
    try { value = await log.push("operand"); } catch (e) { log.push(e.name); }
  }
  console.log(log.join());
})();
