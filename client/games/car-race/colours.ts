import { itemAt } from '../../../games/shared/item-at.ts';

export const GOLD = '#ffc933';
export const PINK = '#ff5c8a';
export const CYAN = '#3fe0f0';
export const NIGHT = '#1a1540';
export const WHITE = '#f7f3ff';
export const RED = '#f0384a';

const SEAT_COLOURS = [RED, '#3d8bff', GOLD, '#4fdc7c', '#ff8a2a', '#b878ff', '#ff8fc4'];

export const seatColour = (seat: number): string => itemAt(SEAT_COLOURS, seat);
