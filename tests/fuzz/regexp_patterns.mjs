// Random regular expressions, of which about a third are invalid, and strings to try them on.
import { chance, oneOf, pick, some, startFrom } from "./random.mjs";

/** @param {TemplateStringsArray} texts */
const words = (texts) => texts.raw[0].trim().split(/\s+/);

// Some fold to others only with `u`: the Kelvin sign, the long s, the capital sharp s and Deseret.
const CHARACTERS = [..."aabbAkKs1_ -\n\u2028éÉßẞ\u212Aſσςµ😀😁𐐀𐐨🇩🇪\uFE0F"];
const LONE_SURROGATES = ["\uD83D", "\uDE00"];
const LITERALS = CHARACTERS.filter((character) => !/[-\n\u2028]/.test(character));
const ESCAPES = words`\n \x41 \u0061 \u{61} \u{31} \u{1F600} \uD83D\uDE01 \uD83D \uDE00 \u{D83D} \cJ \0
  \. \/ \u212A \u{10400} \u{10FFFF} \uFFFF \u{1F3FF}`;
const CLASS_ESCAPES = words`\d \D \w \W \s \S \p{Lu} \P{Lu} \p{Ll} \p{sc=Greek} \P{Alpha} \p{Emoji} \p{Cs}
  \p{Any} \p{Script_Extensions=Latn}`;
const STRING_PROPERTIES = words`\p{Basic_Emoji} \p{RGI_Emoji_Flag_Sequence} \p{Emoji_Keycap_Sequence}`;
const ODDITIES = words`{ } ] \c \c1 \k \8 \12 \- \& \x4 \u{ \p \p{L \p{lu} \q{a} a{2 {1} ( ) (?i) (?-:) (?ii:)
  (?<1>) \k<z> && -- !! - ^ \b \B | a{2,1}`;
const QUANTIFIERS = words`* + ? *? +? ?? {2} {0,2} {1,} {0}`;

const character = () => (chance(0.03) ? pick(ODDITIES) : pick(chance(0.7) ? LITERALS : ESCAPES));

function range() {
  const ends = [pick(LITERALS), pick(LITERALS)];
  ends.sort((a, b) => Number(a.codePointAt(0)) - Number(b.codePointAt(0)));
  return chance(0.2) ? `${pick(ESCAPES)}-${pick(ESCAPES)}` : ends.join("-");
}

/** @param {boolean} hasSets the flag `v` @param {number} depth @returns {string} */
function characterClass(hasSets, depth) {
  const string = () => some(3, () => (chance(0.2) ? "" : character())).join("");
  const operand = () =>
    oneOf(
      character,
      () => pick(CLASS_ESCAPES),
      hasSets && depth > 0 && (() => characterClass(hasSets, depth - 1)),
      hasSets && (() => (chance(0.1) ? pick(STRING_PROPERTIES) : `\\q{${some(3, string).join("|")}}`)),
    );
  const inside =
    hasSets && chance(0.4)
      ? [operand(), ...some(2, operand)].join(pick(["--", "&&"]))
      : some(3, () => oneOf(operand, operand, range, () => "")).join("");
  return `[${chance(0.25) ? "^" : ""}${inside}]`;
}

/** @param {boolean} hasSets @param {number} depth @returns {string} */
function disjunction(hasSets, depth) {
  const group = (/** @type {string[]} */ openings) => `(${pick(openings)}${disjunction(hasSets, depth - 1)})`;
  const atom = () =>
    oneOf(
      character,
      character,
      () => (chance(0.5) ? "." : pick(CLASS_ESCAPES)),
      () => characterClass(hasSets, 2),
      chance(0.2) && (() => pick(words`\1 \1 \2 \k<x>`)),
      depth > 0 && (() => group(["", "", "?:", "?<x>", "?<\\u0079>"])),
      depth > 0 && (() => group(words`?i: ?-i: ?s: ?-s: ?m: ?-m: ?is-m:`)),
    );
  const assertion = () => (depth > 0 && chance(0.5) ? group(words`?= ?! ?= ?! ?<= ?<!`) : pick(words`^ $ \b \B`));
  const term = () => (chance(0.15) ? assertion() : atom() + (chance(0.3) ? pick(QUANTIFIERS) : ""));
  return some(chance(0.3) ? 3 : 1, () => some(3, term).join("")).join("|");
}

/** @param {number} seed */
export function generateRegexp(seed) {
  startFrom(seed);
  const flags = [..."ims"].filter(() => chance(0.35)).join("") + pick(["", "u", "u", "v", "v"]);
  const pattern = disjunction(flags.includes("v"), pick([0, 1, 1, 2]));
  const subjects = Array.from({ length: 30 }, (_, index) => {
    const alphabet = [...some(4, () => pick(CHARACTERS)), ...(index % 5 ? [] : LONE_SURROGATES)];
    return some(6, () => pick(chance(0.5) ? alphabet : CHARACTERS)).join("");
  });
  return { pattern, flags, subjects };
}
