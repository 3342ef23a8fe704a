// The stream behind `process.stdin`.
const core = require("binding:core");
const { openStandardInput } = require("binding:handles");
const { lacking } = require("internal/failures");

/** While it is paused it does not keep the program alive. @param {Handle} handle */
function socketOn(handle) {
  const { Socket } = require("internal/socket");
  const socket = new Socket({ handle, writable: false, readsOnDemand: true });
  socket.on("pause", () => handle.setReading(false));
  socket.on("resume", () => socket._readableState.ended || handle.setReading(true));
  return Object.assign(socket, { fd: 0 }, core.isTerminal(0) && { isTTY: true });
}

const handle = openStandardInput();
const stdin = handle
  ? socketOn(handle)
  : require("fs").createReadStream("", { fd: 0, autoClose: false });

module.exports = core.isTerminal(0) ? lacking(stdin, "process.stdin", "setRawMode") : stdin;
