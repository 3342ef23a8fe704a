// Completion scripts for three shells.

/** @typedef {import("./help.mjs").Command} Command @typedef {import("./help.mjs").Option} Option */

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {Command[]} commands */
const namesOf = (commands) =>
  commands
    .map(({ name }) => name)
    .join(" ")
    .trim();

/** The branches of a `case` on the subcommand, with the main command as the default.
 * @param {Command[]} commands @param {(command: Command) => string} body */
const branches = ([main, ...others], body) =>
  [...others, main].map((command) => `    ${command.name || "*"}) ${body(command)} ;;`).join("\n");

/** @param {Command[]} commands */
export function bash(commands) {
  const choices = commands
    .flatMap(({ options }) =>
      options.filter(({ choices, needsValue }) => needsValue && choices.length),
    )
    .map(({ name, choices }) => `    --${name}) words=${quoted(choices.join(" "))} ;;`);
  const flags = (/** @type {Command} */ { options }) =>
    `words=${quoted(options.map(({ name }) => `--${name}`).join(" "))}`;
  return `_unwait() {
  local current=\${COMP_WORDS[COMP_CWORD]} words=
  [ "$COMP_CWORD" -gt 1 ] || words=${quoted(namesOf(commands))}
  case \${COMP_WORDS[COMP_CWORD-1]} in
${[...new Set(choices)].join("\n")}
  esac
  [[ $current != -* ]] || case \${COMP_WORDS[1]} in
${branches(commands, flags)}
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  [[ $COMP_CWORD -gt 1 || $current == -* ]] ||
    mapfile -t -O "\${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
}
complete -o default -o filenames -F _unwait unwait
`;
}

/** @param {Option} option */
function zshSpecs({ letter, name, choices, needsValue, help }) {
  const action = choices.length ? `(${choices.join(" ")})` : "_files";
  const description = `[${help.replace(/[[\]:\\]/g, "\\$&")}]`;
  const value = needsValue ? `:value:${action}` : "";
  const long = needsValue
    ? `--${name}=${description}${value}`
    : choices.length
      ? `--${name}=-${description}::value:${action}`
      : `--${name}${description}`;
  return letter ? [long, `-${letter}${description}${value}`] : [long];
}

/** @param {Command[]} commands */
export function zsh(commands) {
  const first = `1:command or file:{_alternative "commands:command:(${namesOf(commands)})" files:file:_files}`;
  const call = (/** @type {Command} */ { name, options }) => {
    const specs = [...options.flatMap(zshSpecs), name ? "1:command:" : first, "*:file:_files"];
    return `_arguments -s ${specs.map(quoted).join(" \\\n      ")}`;
  };
  return `#compdef unwait\ncase \${\${words[1,CURRENT-1]}[2]} in\n${branches(commands, call)}\nesac\n`;
}

/** @param {Command[]} commands */
export function fish(commands) {
  const lines = commands.flatMap(({ name, summary, options }) => {
    const when = quoted(
      `${name ? "" : "not "}__fish_seen_subcommand_from ${name || namesOf(commands)}`,
    );
    const own = options.map(({ letter, name, choices, needsValue, help }) => {
      const values = choices.length
        ? ` ${needsValue ? "-x" : "-f"} -a ${quoted(choices.join(" "))}`
        : needsValue
          ? " -r"
          : "";
      return `-n ${when}${letter ? ` -s ${letter}` : ""} -l ${name}${values} -d ${quoted(help)}`;
    });
    return name ? [`-n __fish_use_subcommand -a ${name} -d ${quoted(summary)}`, ...own] : own;
  });
  return lines.map((line) => `complete -c unwait ${line}\n`).join("");
}
