import type { Point } from '../../games/car-race/centre-line.ts';
import { type TrackData, WORLD_UNITS } from '../../games/car-race/track.ts';

const GRID_UNITS = 100;

const escaped = (text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** The circuit in its field, from above, with a ring round each of `faults`. */
export function drawTrack(
  { name, width, centre }: TrackData,
  faults: readonly Point[] = [],
): string {
  const [[x, z] = [0, 0], ...rest] = centre;
  const [toX = x, toZ = z] = rest.find((point) => point[0] !== x || point[1] !== z) ?? [];
  const degrees = (Math.atan2(toZ - z, toX - x) * 180) / Math.PI;
  const grid = Array.from({ length: Math.floor(WORLD_UNITS / GRID_UNITS) }, (_, line) => {
    const at = (line + 1) * GRID_UNITS;
    return `<path d="M${at} 0V${WORLD_UNITS}M0 ${at}H${WORLD_UNITS}" stroke="#2b2463"/>
<text x="${at}" y="14" text-anchor="middle">${at}</text><text x="2" y="${at + 4}">${at}</text>`;
  });
  const rings = faults.map(
    ([cx, cy]) =>
      `<circle cx="${cx}" cy="${cy}" r="24" fill="none" stroke="#ff5c8a" stroke-width="5"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WORLD_UNITS} ${WORLD_UNITS}" font-family="sans-serif" font-size="13" fill="#bdb4e6">
<title>${escaped(name)}</title>
<rect width="100%" height="100%" fill="#1a1540"/>
${grid.join('\n')}
<polygon points="${centre.join(' ')}" fill="none" stroke="#8d86b8" stroke-width="${width}" stroke-linejoin="round"/>
<path d="M-2 -18h4v36h-4zM10 -9l18 9-18 9z" fill="#ffc933" transform="translate(${x} ${z}) rotate(${degrees.toFixed(1)})"/>
<text x="40" y="56" font-size="28" fill="#f7f3ff">${escaped(name)}</text>
${rings.join('\n')}
</svg>
`;
}
