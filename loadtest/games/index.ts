import { moveTestWire } from '../../schema/move-test.ts';
import { racer } from './car-race.ts';
import { grandPrixDriver } from './grand-prix.ts';
import { declaredPlayer } from '../bots/declared.ts';
import { paddler } from './paddle-duel.ts';
import type { Player } from '../bots/seat.ts';
import { pilot } from './spacewar.ts';

export const PLAYERS = {
  car_race: racer,
  spacewar: pilot,
  move_test: declaredPlayer(moveTestWire),
  paddle_duel: paddler,
  grand_prix: grandPrixDriver,
} satisfies Record<string, Player>;
