// A bar chart of the headline ratios, in colours that read on a light or a dark page.
import { times } from "./table.mjs";

const [WIDTH, LEFT, RIGHT, TOP, ROW] = [800, 295, 64, 44, 42];

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {{path: string, rival: string, mean: number}[]} ratios */
export function drawChart(ratios) {
  const scale = (WIDTH - LEFT - RIGHT) / Math.max(1, ...ratios.map(({ mean }) => mean));
  const bottom = TOP + ROW * ratios.length;
  const parity = Math.round(LEFT + scale);
  const bars = ratios.map(({ path, rival, mean }, index) => {
    const [y, length] = [TOP + ROW * index, Math.round(mean * scale)];
    return `  <text x="${LEFT - 12}" y="${y + 14}" text-anchor="end" font-weight="600">${escaped(path)}</text>
  <text x="${LEFT - 12}" y="${y + 30}" text-anchor="end" font-size="12">against ${escaped(rival)}</text>
  <rect x="${LEFT}" y="${y + 5}" width="${length}" height="24" rx="3" fill="#2f81f7"/>
  <text x="${Math.max(LEFT + length, parity) + 8}" y="${y + 22}" font-weight="600">${times(mean)}</text>`;
  });
  const title = "How many times as fast unwait is (geometric mean)";
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${bottom + 26}" viewBox="0 0 ${WIDTH} ${bottom + 26}" font-family="system-ui, sans-serif" font-size="14" fill="#737c87" role="img">
  <title>${title}</title>
  <text x="${LEFT}" y="22" font-size="16" font-weight="600">${title}</text>
${bars.join("\n")}
  <path d="M${parity} ${TOP - 4}V${bottom}" stroke="#737c87" stroke-dasharray="4 3"/>
  <text x="${parity}" y="${bottom + 16}" text-anchor="middle" font-size="12">as fast</text>
</svg>
`;
}
