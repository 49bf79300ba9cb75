import { CRASH_WAIT_TICKS } from '../../../games/car-race/constants.ts';
import { crash } from '../../../games/car-race/driving.ts';
import { applyEvent, createRace } from '../../../games/car-race/race.ts';
import { DEFAULT_TRACK as track } from '../../../games/car-race/tracks/index.ts';
import { ENDLESS } from '../../../loadtest/netcode/contests.ts';
import { Referee } from '../../../loadtest/netcode/referee.ts';
import { missedTargets } from '../../../loadtest/netcode/report.ts';
import { Tally } from '../../../loadtest/netcode/tally.ts';
import { CarState, writeCar } from '../../../schema/car-race.ts';

function patchOf({ cars }, tick) {
  const wires = cars.map(() => new CarState({ distance: 0 }));
  cars.forEach((car, seat) => writeCar(wires[seat], car, tick));
  return { tick, cars: new Map(wires.entries()) } as never;
}

test('a rival that was hit while drawn far away counts against both figures', () => {
  const race = createRace(track, 1);
  for (const seat of [0, 1]) applyEvent(race, track, { type: 'join', seat, name: 'Ada' });
  const [own, rival] = race.cars;
  Object.assign(rival, { x: own.x + 1, z: own.z });
  const { cars } = structuredClone(race);
  cars[1].x += 6;
  const tally = new Tally();
  const referee = new Referee(
    [{ screens: [{ tick: 12, frame: { cars, ownSeat: 0 } }] } as never],
    ENDLESS,
    tally,
  );

  referee.judge(patchOf(race, 10));
  for (const car of [own, rival]) crash(car, CRASH_WAIT_TICKS);
  referee.judge(patchOf(race, 12));

  expect(tally.contactGaps).toEqual([expect.closeTo(7, 1)]);
  expect(tally.humanErrors).toEqual([expect.closeTo(6, 1)]);
  expect(tally.npcErrors).toEqual(Array(5).fill(expect.closeTo(0, 1)));
  const missed = missedTargets(tally);
  expect(missed).toEqual(
    expect.arrayContaining(['… players alone', 'contacts drawn over 4 units apart, %']),
  );
  expect(missed).not.toContain('… NPCs alone');
});
