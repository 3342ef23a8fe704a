import unwait from "unwait/plugin";

export default {
  plugins: [unwait.legacy()], // for the browserslist in package.json
  oxc: { jsx: { importSource: "preact" } },
  build: { sourcemap: true },
};
