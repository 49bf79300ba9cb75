import { withContents } from '../engine/game.ts';
import type { Contents } from '../engine/options.ts';
import { CarRaceRoom } from './CarRaceRoom.ts';
import { GrandPrixRoom } from './GrandPrixRoom.ts';
import type { RoomClass } from './hosted-room.ts';
import { MoveTestRoom } from './MoveTestRoom.ts';
import { PaddleDuelRoom } from './PaddleDuelRoom.ts';
import { SpacewarRoom } from './SpacewarRoom.ts';

/** The arcade's own games, with an operator's circuits by id. Only the command line may ask. */
export function roomsWith(circuits: Contents): RoomClass[] {
  class CarRace extends CarRaceRoom {
    static override readonly game = withContents(CarRaceRoom.game, 'track', circuits);
  }
  class GrandPrix extends GrandPrixRoom {
    static override readonly game = withContents(GrandPrixRoom.game, 'track', circuits);
  }
  return [CarRace, SpacewarRoom, MoveTestRoom, PaddleDuelRoom, GrandPrix];
}
