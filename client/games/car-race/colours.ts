import { itemAt } from '../../../engine/item-at.ts';
import { GOLD } from '../../stage/palette.ts';

export const RED = '#f0384a';

const SEAT_COLOURS = [RED, '#3d8bff', GOLD, '#4fdc7c', '#ff8a2a', '#b878ff', '#ff8fc4'];

export const seatColour = (seat: number): string => itemAt(SEAT_COLOURS, seat);
