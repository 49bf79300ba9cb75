import type { GameName } from '../../games/catalog.ts';
import { racer } from './car-race.ts';
import { walker } from './move-test.ts';
import { paddler } from './paddle-duel.ts';
import type { Player } from './seat.ts';
import { pilot } from './spacewar.ts';

export const PLAYERS: Record<GameName, Player> = {
  car_race: racer,
  spacewar: pilot,
  move_test: walker,
  paddle_duel: paddler,
};
