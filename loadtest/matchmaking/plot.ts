// Mean gap against mean wait, as SVG: one panel for each scenario.
import type { Comparison } from './comparison.ts';

const PANEL = { width: 300, height: 230, left: 46, right: 18, top: 30, bottom: 40 };
const COLUMNS = 3;
const LEGEND_HEIGHT = 30;
const OURS = '#c2185b';
const MARKS: Record<string, string> = {
  'Lichess, 12 s': '<path d="M0-6l6 10H-6z" fill="#1565c0"/>',
  'Lichess, 2 s': '<path d="M0 6l6-10H-6z" fill="#00838f"/>',
  'widening window': '<path d="M-5-5h10v10H-5z" fill="#e65100"/>',
  'Coinop’s default': `<circle r="5" fill="#fff" stroke="${OURS}" stroke-width="2.5"/>`,
};

const at = (x: number, y: number, content = '') =>
  `<g transform="translate(${x.toFixed(1)} ${y.toFixed(1)})">${content}</g>`;
const text = (x: number, y: number, words: string | number, anchor = 'middle') =>
  at(x, y, `<text text-anchor="${anchor}">${words}</text>`);

/** Round numbers from 0 to at least `most`. */
function axisTo(most: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(most / 5));
  const step = unit * ([1, 2, 5].find((factor) => 5 * factor * unit >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

function panel({ title, sweep, baselines, byDefault }: Comparison, index: number): string {
  const { width, height, left, right, top, bottom } = PANEL;
  const marked = [...baselines, { ...byDefault, name: 'Coinop’s default' }];
  const waits = axisTo(1.3 * Math.max(...marked.map(({ wait }) => wait)));
  const gaps = axisTo(1.2 * Math.max(...marked.map(({ gap }) => gap)));
  const x = (wait: number) => left + ((width - left - right) * wait) / Math.max(...waits);
  const y = (gap: number) => height - bottom - ((height - top - bottom) * gap) / Math.max(...gaps);
  const curve = sweep.map(({ wait, gap }) => `${x(wait).toFixed(1)},${y(gap).toFixed(1)}`);
  const parts = [
    text(width / 2, 18, `<tspan font-weight="bold">${title}</tspan>`),
    ...gaps.map((gap) =>
      at(left, y(gap), `<path d="M0 0h${width - left - right}" stroke="#ddd"/>`),
    ),
    ...gaps.map((gap) => text(left - 6, y(gap) + 4, gap, 'end')),
    ...waits.map((wait) => text(x(wait), height - bottom + 15, Number(wait.toFixed(1)))),
    text(width / 2, height - 8, 'mean wait, s'),
    at(12, height / 2, '<text text-anchor="middle" transform="rotate(-90)">mean gap</text>'),
    `<polyline points="${curve.join(' ')}" fill="none" stroke="${OURS}" stroke-width="2" clip-path="url(#plot)"/>`,
    ...marked.map(({ name, wait, gap }) => at(x(wait), y(gap), MARKS[name])),
  ];
  return at((index % COLUMNS) * width, Math.floor(index / COLUMNS) * height, parts.join(''));
}

export function plot(comparisons: Comparison[]): string {
  const { width, height, left, right, top, bottom } = PANEL;
  const panelsHeight = Math.ceil(comparisons.length / COLUMNS) * height;
  const line = `<path d="M-10 0h18" stroke="${OURS}" stroke-width="2"/>`;
  const legend = Object.entries({ 'Coinop, unbounded': line, ...MARKS }).map(
    ([name, mark], index) =>
      at(60 + index * 165, panelsHeight + 12, mark + text(14, 4, name, 'start')),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${COLUMNS * width} ${panelsHeight + LEGEND_HEIGHT}" font-family="sans-serif" font-size="12">`,
    `<clipPath id="plot"><path d="M${left} ${top}H${width - right}V${height - bottom}H${left}z"/></clipPath>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...comparisons.map(panel),
    ...legend,
    '</svg>\n',
  ].join('\n');
}
