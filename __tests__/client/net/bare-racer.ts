// The netcode in a page without a scene, noting the tick of every frame. Bundled by session.browser.test.ts.
import { RaceModel } from '../../../client/games/car-race/model.ts';
import { openSession } from '../../../client/net/open-session.ts';
import carRace from '../../../games/car-race/game.ts';
import type { CarRaceState } from '../../../schema/car-race.ts';

export const ticks: number[] = [];
export const statuses: string[] = [];

export async function start() {
  const destination = { kind: 'private', game: 'car_race' } as const;
  const session = await openSession<CarRaceState>({
    endpoint: location.origin,
    games: [carRace],
    destination,
    options: {},
  });
  session.onStatus(({ kind }) => statuses.push(kind));
  const model = new RaceModel(session);
  const draw = () => {
    ticks.push(model.frame().tick);
    requestAnimationFrame(draw);
  };
  draw();
  return session.roomId;
}
