import { HULLS, type Side } from '../../../games/spacewar/constants.ts';
import { CYAN, PINK } from '../../stage/palette.ts';

export const COLOURS: Record<Side, string> = { wedge: CYAN, needle: PINK };

export function lookOf(side: Side) {
  const emblem = `<svg viewBox="-32 -24 64 48"><polygon points="${HULLS[side].join(' ')}" fill="currentColor"/></svg>`;
  return { key: side, colour: COLOURS[side], emblem };
}
