import { TICK_MS } from '../../../games/car-race/constants.ts';
import { DEFAULT_TRACK } from '../../../games/car-race/tracks/index.ts';
import { findGhostLap } from '../../../games/car-race/replay/ghost.ts';
import { openReplay, verifyReplay } from '../../../engine/replay/verify.ts';
import carRace from '../../../games/car-race/game.ts';
import { botReplay, recordedRace } from '../../support/replays.ts';

function ghostOf(file: Uint8Array, lap?: number) {
  const steps = findGhostLap(openReplay(file, [carRace]), { lap });
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const room = recordedRace();
room.drive(100);
const seat = room.join('Ada');
const trace = [];
while (room.race.cars[seat]!.laps < 2) {
  trace.push({ ...room.race.cars[seat], tick: room.race.tick });
  room.drive(1);
}
room.leave(seat);
const { file, run } = room.finished[0]!;

test('the ghost is the best lap unless another is asked for', () => {
  const { lapTimesMs } = verifyReplay(file, [carRace]).summary.facts;
  const lap = lapTimesMs.indexOf(run.bestLapMs) + 1;
  expect(ghostOf(file)).toMatchObject({
    name: 'Ada',
    trackFingerprint: DEFAULT_TRACK.fingerprint,
    lap,
    lapMs: run.bestLapMs,
  });
  expect([1, 2, 3].map((each) => ghostOf(file, each)?.lapMs)).toEqual([...lapTimesMs, undefined]);
  expect(ghostOf(botReplay({ ticks: 50 }).file)).toBeUndefined();
});

test.each([1, 2])('on lap %i it is where the car was, with no gap to it', (lap) => {
  const ghost = ghostOf(file, lap)!;
  let [farthest, widestGap] = [0, 0];
  for (const car of trace.filter((each) => each.laps === lap - 1)) {
    const ms = (car.tick - car.lapStart) * TICK_MS;
    const pose = ghost.poseAt(ms);
    farthest = Math.max(farthest, Math.hypot(pose.x - car.x, pose.z - car.z));
    if (car.speed > 50) widestGap = Math.max(widestGap, Math.abs(ghost.gapMs(car.along, ms)));
  }
  expect(farthest).toBeLessThan(1e-6);
  // Round the outside of a bend, the nearest point of the centre line can rest for a tick.
  expect(widestGap).toBeLessThanOrEqual(TICK_MS + 1e-6);
});

test('a late car is behind it and an early one ahead, and it waits on the line at the end', () => {
  const ghost = ghostOf(file, 2)!;
  const { x, z } = ghost.poseAt(30_010);
  const { along } = DEFAULT_TRACK.locate(x, z);
  expect(ghost.gapMs(along, 31_010)).toBeCloseTo(1000, -1);
  expect(ghost.gapMs(along, 29_510)).toBeCloseTo(-500, -1);
  const line = DEFAULT_TRACK.poseAt(0);
  for (const ms of [-5, 0, ghost.lapMs, 1e9]) expect(ghost.poseAt(ms).x).toBeCloseTo(line.x, 0);
});
