// Draws recall against a budget on a logarithmic axis, as SVG.
import type { Recall } from "./measure.ts";

const PANEL = { width: 330, height: 270 };
const AREA = { left: 44, top: 32, width: 264, height: 190 };
const GRID = [0, 0.25, 0.5, 0.75, 1];
const COLOURS = { found: "#0b62c4", whole: "#c2570c" };

export interface Panel {
  title: string;
  /** By rising budget. */
  points: (Recall & { budget: number })[];
}

const text = (x: number, y: number, words: string, more = ""): string =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}"${more}>${words}</text>`;

function drawPanel({ title, points }: Panel, index: number): string[] {
  const [first, last] = [points[0]?.budget ?? NaN, points.at(-1)?.budget ?? NaN];
  const xOf = (budget: number): number => AREA.left + (AREA.width * Math.log(budget / first)) / Math.log(last / first);
  const yOf = (share: number): number => AREA.top + AREA.height * (1 - share);
  const [middle, bottom] = [AREA.left + AREA.width / 2, yOf(0)];
  const drawLine = (figure: keyof typeof COLOURS, row: number): string[] => {
    const corners = points.map((point) => `${xOf(point.budget).toFixed(1)},${yOf(point[figure]).toFixed(1)}`);
    return [
      `<polyline points="${corners.join(" ")}" fill="none" stroke="${COLOURS[figure]}" stroke-width="2"/>`,
      text(xOf(last) - 20, bottom - 26 + 16 * row, figure, ` fill="${COLOURS[figure]}" font-weight="bold"`),
    ];
  };
  return [
    `<g transform="translate(${index * PANEL.width})">`,
    text(middle, AREA.top - 12, title, ' font-size="13" font-weight="bold"'),
    ...GRID.flatMap((share) => [
      `<path d="M${AREA.left} ${yOf(share)}h${AREA.width}" stroke="#ddd"/>`,
      text(AREA.left - 20, yOf(share) + 4, `${100 * share}%`),
    ]),
    ...points.flatMap(({ budget }) => [
      `<path d="M${xOf(budget).toFixed(1)} ${AREA.top}v${AREA.height}" stroke="#eee"/>`,
      text(xOf(budget), bottom + 16, budget < 1000 ? `${budget}` : `${Math.round(budget / 1000)}k`),
    ]),
    text(middle, bottom + 36, "budget, in tokens"),
    ...(["found", "whole"] as const).flatMap(drawLine),
    "</g>",
  ];
}

export function plot(panels: Panel[]): string {
  const size = `viewBox="0 0 ${panels.length * PANEL.width} ${PANEL.height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="11" text-anchor="middle">`,
    "<title>Recall against budget</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...panels.flatMap(drawPanel),
    "</svg>\n",
  ].join("\n");
}
