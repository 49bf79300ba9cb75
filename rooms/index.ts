import type { GameName } from '../games/catalog.ts';
import type { GameRoom } from './base/GameRoom.ts';
import { CarRaceRoom } from './CarRaceRoom.ts';

export const ROOMS: Partial<Record<GameName, new () => GameRoom>> = {
  car_race: CarRaceRoom,
};
