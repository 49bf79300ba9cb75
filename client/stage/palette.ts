// The colours of client/ui/theme.css, for scenes.

export const NIGHT = '#0d0a21';
export const SURFACE = '#1a1540';
export const RAISED = '#2b2463';
export const LINE = '#4b418f';
export const WHITE = '#f7f3ff';
export const GOLD = '#ffc933';
export const PINK = '#ff5c8a';
export const CYAN = '#3fe0f0';

/** `colour` is `#rrggbb`, and `opacity` from 0 to 1. */
export function faded(colour: string, opacity: number): string {
  const alpha = Math.round(opacity * 255);
  return colour + alpha.toString(16).padStart(2, '0');
}
