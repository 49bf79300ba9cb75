import type { Point } from '../../../games/car-race/centre-line.ts';
import { picture } from '../../ui/dom.ts';

const MARGIN_SHARE = 0.08;

function extentOf(values: number[]) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { middle: (low + high) / 2, size: high - low };
}

/** The part of the field that shows this line with a margin, and is `leastAspect` times as wide as high. */
export function frameRound(line: readonly Point[], leastAspect = 0) {
  const [x, z] = [extentOf(line.map(([each]) => each)), extentOf(line.map(([, each]) => each))];
  const margins = 2 * MARGIN_SHARE * Math.max(x.size, z.size);
  const height = z.size + margins;
  const width = Math.max(x.size + margins, height * leastAspect);
  return {
    across: { from: x.middle - width / 2, size: width },
    down: { from: z.middle - height / 2, size: height },
  };
}

/** A circuit from above, as large as its holder. */
export function outlinePicture(line: readonly Point[]): HTMLElement {
  const { across, down } = frameRound(line);
  const points = line.flat().map(Number).join(' ');
  return picture(
    `<svg viewBox="${across.from} ${down.from} ${across.size} ${down.size}"><polygon points="${points}"/></svg>`,
    'circuit-outline',
  );
}
