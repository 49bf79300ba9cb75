import moveTest from '../games/move-test/game.ts';
import { moveTestWire } from '../schema/move-test.ts';
import { roomFor } from './colyseus/room.ts';

export class MoveTestRoom extends roomFor(moveTest, moveTestWire) {}
