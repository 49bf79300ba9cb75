import type { GameName } from '../games/catalog.ts';
import type { GameRoom } from './base/GameRoom.ts';
import { CarRaceRoom } from './CarRaceRoom.ts';
import { MoveTestRoom } from './MoveTestRoom.ts';
import { PaddleDuelRoom } from './PaddleDuelRoom.ts';
import { SpacewarRoom } from './SpacewarRoom.ts';

export const ROOMS: Record<GameName, new () => GameRoom> = {
  car_race: CarRaceRoom,
  spacewar: SpacewarRoom,
  move_test: MoveTestRoom,
  paddle_duel: PaddleDuelRoom,
};
