// Node's `v8` is here only for packages that ask whether they are in a snapshot, as Koa does.
const { lacking } = require("internal/failures");

module.exports = { startupSnapshot: { isBuildingSnapshot: () => false } };
lacking(
  module.exports,
  "v8",
  `Deserializer Serializer cachedDataVersionTag deserialize getHeapCodeStatistics getHeapSnapshot
  getHeapSpaceStatistics getHeapStatistics serialize setFlagsFromString writeHeapSnapshot`,
);
