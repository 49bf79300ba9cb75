import paddleDuel from '../games/paddle-duel/game.ts';
import { paddleDuelWire } from '../schema/paddle-duel.ts';
import { roomFor } from './colyseus/room.ts';

export class PaddleDuelRoom extends roomFor(paddleDuel, paddleDuelWire) {}
