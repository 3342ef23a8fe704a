// util.parseArgs.
const { coded, expectType, wrongType, wrongValue } = require("internal/failures");

/**
 * @typedef {{type: string, short?: string, multiple?: boolean, default?: any}} Option
 * @typedef {Record<string, Option>} Options
 * @typedef {{kind: string, index: number, name?: any, rawName?: any, value?: any, inlineValue?: boolean}} Token
 */

/** @param {string} code @param {string} message */
const misuse = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** @param {string} name @param {Option} option */
function checkDeclaration(name, option) {
  const path = `options.${name}`;
  expectType(path, "object", option);
  const { type, short, multiple = false, default: fallback } = option;
  if (type !== "string" && type !== "boolean")
    throw wrongType(`${path}.type`, "('string|boolean')", type);
  if (short !== undefined) expectType(`${path}.short`, "string", short);
  if (short !== undefined && short.length !== 1)
    throw wrongValue(`${path}.short`, short, "must be a single character");
  expectType(`${path}.multiple`, "boolean", multiple);
  if (fallback === undefined) return;
  if (!multiple) return expectType(`${path}.default`, type, fallback);
  if (!Array.isArray(fallback)) throw wrongType(`${path}.default`, "an instance of Array", fallback);
  fallback.forEach((item, index) => expectType(`${path}.default[${index}]`, type, item));
}

/** @param {string[]} args @param {Options} options */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let index = 0;
  /** Its value, if it takes one, is `inline` or else the next argument.
   * @param {string} name @param {string} rawName @param {string} [inline] */
  function addOption(name, rawName, inline) {
    const at = index;
    const value = inline ?? (options[name]?.type === "string" ? args[++index] : undefined);
    const inlineValue = value === undefined ? undefined : inline !== undefined;
    tokens.push({ kind: "option", name, rawName, index: at, value, inlineValue });
  }
  /** @param {string} letters of which the first that takes a value takes the rest */
  function addGroup(letters) {
    for (let i = 0; i < letters.length; i++) {
      const name = Object.keys(options).find((key) => options[key].short === letters[i]) ?? letters[i];
      const rest = (options[name]?.type === "string" && letters.slice(i + 1)) || undefined;
      addOption(name, `-${letters[i]}`, rest);
      if (rest) return;
    }
  }
  for (let hasOptions = true; index < args.length; index++) {
    const arg = args[index];
    if (!hasOptions || arg[0] !== "-" || arg === "-") {
      tokens.push({ kind: "positional", index, value: arg });
    } else if (arg === "--") {
      tokens.push({ kind: "option-terminator", index });
      hasOptions = false;
    } else if (arg[1] === "-") {
      const [, name, inline] = /^--([^][^=]*)(?:=([^]*))?/.exec(arg) ?? [];
      addOption(name, `--${name}`, inline);
    } else {
      addGroup(arg.slice(1));
    }
  }
  return tokens;
}

/** @param {Token} token @param {Option | undefined} option @param {boolean} allowPositionals */
function checkUse({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (!option) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw misuse("UNKNOWN_OPTION", `Unknown option '${rawName}'${allowPositionals ? hint : ""}`);
  }
  const names = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  if (option.type === "string" && value === undefined)
    throw misuse("INVALID_OPTION_VALUE", `Option '${names} <value>' argument missing`);
  if (option.type === "boolean" && value !== undefined)
    throw misuse("INVALID_OPTION_VALUE", `Option '${names}' does not take an argument`);
  if (inlineValue || !/^-[^]/.test(value ?? "")) return;
  const example = rawName[1] === "-" ? `'${rawName}=-XYZ'` : `'--${name}=-XYZ' or '${rawName}-XYZ'`;
  throw misuse(
    "INVALID_OPTION_VALUE",
    `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${example}.`,
  );
}

/** @param {any} [config] */
function parseArgs(config = {}) {
  const {
    args = require("process").argv.slice(require("internal/loader").entry.path ? 2 : 1),
    strict = true,
    allowPositionals = !strict,
    allowNegative = false,
    tokens: wantsTokens = false,
  } = config;
  if (!Array.isArray(args)) throw wrongType("args", "an instance of Array", args);
  for (const [name, flag] of Object.entries({ strict, allowPositionals, allowNegative, tokens: wantsTokens }))
    expectType(name, "boolean", flag);
  expectType("options", "object", config.options ?? {});
  /** @type {Options} */
  const options = { __proto__: null, ...config.options };
  for (const [name, option] of Object.entries(options)) checkDeclaration(name, option);

  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === "positional" && !allowPositionals) {
      const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      throw misuse("UNEXPECTED_POSITIONAL", message);
    }
    if (token.kind === "positional") positionals.push(token.value);
    if (token.kind !== "option") continue;
    const negated = allowNegative && token.name.startsWith("no-") ? token.name.slice(3) : undefined;
    const option = options[token.name] ?? (options[negated]?.type === "boolean" ? options[negated] : undefined);
    if (strict) checkUse(token, option, allowPositionals);
    if (negated && token.value === undefined) token.name = negated;
    const value = token.value ?? !negated;
    if (options[token.name]?.multiple) (values[token.name] ??= []).push(value);
    else if (token.name !== "__proto__") values[token.name] = value;
  }
  for (const [name, option] of Object.entries(options))
    if (option.default !== undefined) values[name] ??= option.default;
  return wantsTokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = { parseArgs };
