import grandPrix from '../games/grand-prix/game.ts';
import { grandPrixWire } from '../schema/grand-prix.ts';
import { roomFor } from './colyseus/room.ts';

export class GrandPrixRoom extends roomFor(grandPrix, grandPrixWire) {}
