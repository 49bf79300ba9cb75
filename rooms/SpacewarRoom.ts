import spacewar from '../games/spacewar/game.ts';
import { spacewarWire } from '../schema/spacewar.ts';
import { roomFor } from './colyseus/room.ts';

export class SpacewarRoom extends roomFor(spacewar, spacewarWire) {}
