// Writes the man page and the shell completions: node manual.mjs BINARY OUT_DIR
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bash, fish, zsh } from "./completions.mjs";
import { readCommands } from "./help.mjs";

const [binary, directory] = process.argv.slice(2);
const commands = readCommands(binary);
const version = execFileSync(binary, ["--version"], { encoding: "utf8" }).trim();

/** @param {string} text */
const roff = (text) => `\\&${text.replaceAll("\\", "\\e").replaceAll("-", "\\-")}`;

/** @param {import("./help.mjs").Option} option */
const describeOption = ({ letter, name, value, help }) =>
  `.TP\n\\fB${roff(`${letter ? `-${letter}, ` : ""}--${name}`)}\\fR${roff(value)}\n${roff(help)}\n`;

/** @param {import("./help.mjs").Command} command */
const describeCommand = ({ name, summary, options }) =>
  (name ? `.SS unwait ${name}\n${roff(summary)}\n` : "") + options.map(describeOption).join("");

const page = String.raw`.TH UNWAIT 1 "" "${version}" "User Commands"
.SH NAME
unwait \- lower modern JavaScript and TypeScript for old engines
.SH SYNOPSIS
.nf
${commands.map(({ usage }) => roff(usage)).join("\n")}
.fi
.SH DESCRIPTION
.B unwait
lowers the syntax that the editions and engines of
.B \-\-target
lack, down to ES5, with the same values, errors and microtask order.
Without a target it lowers async code and
.BR using .
All other code is copied as it is, less the types of a TypeScript file.
A directory means the JavaScript files below it.
.SH OPTIONS
${describeCommand(commands[0])}.SH COMMANDS
${commands.slice(1).map(describeCommand).join("")}.SH EXIT STATUS
0 if done, 1 for bad input, 2 for bad usage.
.B unwait run
and
.B unwait trace
exit as the program does, and
.B unwait explore
with 1 if an outcome fails.
.SH EXAMPLES
.nf
${roff("unwait app.ts --target es5 -o app.js --source-map")}
${roff("unwait src -d lib --target chrome53 --copy-files --watch")}
${roff("unwait check lib --target chrome53")}
${roff("unwait run app.js")}
.fi
.SH SEE ALSO
The full manual is installed in
.IR share/doc/unwait .
`;

writeFileSync(join(directory, "unwait.1"), page);
writeFileSync(join(directory, "unwait.bash"), bash(commands));
writeFileSync(join(directory, "_unwait"), zsh(commands));
writeFileSync(join(directory, "unwait.fish"), fish(commands));
