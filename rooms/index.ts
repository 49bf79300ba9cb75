import { CarRaceRoom } from './CarRaceRoom.ts';
import type { RoomClass } from './hosted-room.ts';
import { MoveTestRoom } from './MoveTestRoom.ts';
import { PaddleDuelRoom } from './PaddleDuelRoom.ts';
import { SpacewarRoom } from './SpacewarRoom.ts';

/** The arcade's own games. Only the command line may import this list. */
export const ROOMS: RoomClass[] = [CarRaceRoom, SpacewarRoom, MoveTestRoom, PaddleDuelRoom];
