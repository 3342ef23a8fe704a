// The little of `os` that programs ask for when they size a pool or pick a folder.
const system = require("binding:system");
const { lacking } = require("internal/failures");
const process = require("process");

function tmpdir() {
  const { TMPDIR, TMP, TEMP } = process.env;
  return (TMPDIR || TMP || TEMP || "/tmp").replace(/(?<=.)\/$/, "");
}

function cpus() {
  return system.processors().map(([model, speed, user, nice, sys, idle, irq]) => {
    return { model, speed, times: { user, nice, sys, idle, irq } };
  });
}

module.exports = {
  EOL: "\n",
  devNull: "/dev/null",
  constants: { signals: system.signals },
  arch: () => process.arch,
  availableParallelism: system.availableParallelism,
  cpus,
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] ? "LE" : "BE"),
  freemem: () => system.memory()[1],
  homedir: () => process.env.HOME ?? system.homedir(),
  hostname: system.hostname,
  platform: () => process.platform,
  release: system.release,
  tmpdir,
  totalmem: () => system.memory()[0],
  type: () => "Linux",
};
lacking(
  module.exports,
  "os",
  "getPriority loadavg machine networkInterfaces setPriority uptime userInfo version",
);
