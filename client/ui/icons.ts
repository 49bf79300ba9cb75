import { link } from './address.ts';
import { picture } from './dom.ts';

/** Outlines on a 24 × 24 grid. */
const PATHS = {
  play: 'M8 5v14l11-7z',
  pause: 'M8 5v14M16 5v14',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  ghost: 'M5 20v-9a7 7 0 0 1 14 0v9l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1',
  home: 'M3 11l9-8 9 8M6 9v11h12V9',
  menu: 'M4 6h16M4 12h16M4 18h16',
  invite: 'M13 8a4 4 0 1 0-8 0 4 4 0 0 0 8 0M2 21a7 6 0 0 1 14 0M19 8v6M16 11h6',
  sound: 'M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12',
  muted: 'M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4',
  player: 'M16 8a4 4 0 1 0-8 0 4 4 0 0 0 8 0M4 21a8 6 0 0 1 16 0',
  cup: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5M12 15v5M8 20h8',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  up: 'M5 15l7-7 7 7',
  down: 'M5 9l7 7 7-7',
  left: 'M15 5l-7 7 7 7',
  right: 'M9 5l7 7-7 7',
  fire: 'M18 12a6 6 0 1 0-12 0 6 6 0 0 0 12 0M12 2v6M12 16v6M2 12h6M16 12h6',
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): HTMLElement {
  return picture(`<svg viewBox="0 0 24 24"><path d="${PATHS[name]}"/></svg>`, 'icon');
}

export interface IconLink {
  icon: IconName;
  label: string;
  href: string;
}

export const iconLink = ({ icon: name, label, href }: IconLink): HTMLElement =>
  link(href, { class: 'icon-button', title: label, 'aria-label': label }, icon(name));
