import { OverloadWatch } from '../../../server/guards/overload.ts';

const TICK_MS = 40;

/** A process on a virtual clock. Loads are shares of the time. */
function watched() {
  const meters = { atMs: 0, busyMs: 0, cpuMs: 0 };
  const watch = new OverloadWatch(
    () => ({ ...meters }),
    () => meters.atMs,
  );
  function tick({
    ticks = 0.1,
    busy = ticks,
    cpu = busy,
    latenessMs = 0,
    ms = TICK_MS,
    rooms = 1,
  }) {
    meters.atMs += ms;
    meters.busyMs += busy * ms;
    meters.cpuMs += cpu * ms;
    watch.onTick({ tickMs: TICK_MS, busyMs: ticks * ms, latenessMs, rooms });
  }
  const takes = () =>
    [watch.takesRooms && 'rooms', watch.takesPlayers && 'players'].filter(Boolean);
  /** What the process takes after that long under that load. */
  function run(seconds, load = {}) {
    for (let ms = 0; ms < seconds * 1000; ms += TICK_MS) tick(load);
    return takes();
  }
  return { run, tick, takes, meters };
}

const EVERYTHING = ['rooms', 'players'];

test('as ticks take more of the time, rooms stop and then players, within a second', () => {
  const { run } = watched();
  expect(run(60, { ticks: 0.42, busy: 0.8 })).toEqual(EVERYTHING);
  expect(run(0.6, { ticks: 0.47 })).toEqual(['players']);
  expect(run(0.6, { ticks: 0.52 })).toEqual([]);
  expect(run(0.6, { ticks: 0.3 })).toEqual(EVERYTHING);
});

test('the fastest flood of joins is stopped while the process has time to spare', () => {
  const { tick, takes } = watched();
  // Joins use whatever time is left. Each takes 1.4 ms, and adds a room of 0.3 ms a second.
  let ticks = 0;
  for (let count = 0; count < 10_000 && takes().includes('rooms'); count++) {
    tick({ ticks, busy: 1, rooms: ticks / 0.0003 });
    ticks += (((1 - 1.5 * ticks) * TICK_MS) / 1.4) * 0.0003;
  }
  expect(1.5 * ticks).toBeLessThan(0.78);
});

test('once there are hundreds of rooms, a quick rise in their number is held back for a moment', () => {
  const { run } = watched();
  expect(run(2, { ticks: 0.3, rooms: 200 })).toEqual(EVERYTHING);
  expect(run(0.1, { ticks: 0.3, rooms: 400 })).toEqual(EVERYTHING);
  expect(run(0.1, { ticks: 0.3, rooms: 450 })).toEqual(['players']);
  expect(run(1, { ticks: 0.3, rooms: 450 })).toEqual(EVERYTHING);
});

test('a burst of joins is no overload, but a loop that stays full stops rooms', () => {
  const { run } = watched();
  expect(run(4, { busy: 1 })).toEqual(EVERYTHING);
  expect(run(1, { busy: 1 })).toEqual(['players']);
  expect(run(1)).toEqual(EVERYTHING);
});

test('a stall is no overload, even in the middle of a tick', () => {
  const { run, tick, takes } = watched();
  run(2);
  tick({ ms: 3000, ticks: 1, latenessMs: 3000 });
  expect([takes(), run(0.2), run(1)]).toEqual([EVERYTHING, EVERYTHING, EVERYTHING]);
});

test("other programs' load is overload only once rooms keep losing time", () => {
  const { run } = watched();
  const starved = { ticks: 0.7, busy: 1, cpu: 0.2 };
  expect(run(60, starved)).toEqual(EVERYTHING);
  expect(run(5, { ...starved, latenessMs: 300 })).toEqual([]);
});

test('it ends when the last room has closed, though nothing ticks', () => {
  const { run, takes, meters } = watched();
  expect(run(10, { ticks: 1, latenessMs: 300 })).toEqual([]);
  meters.atMs += 1000;
  expect(takes()).toEqual(EVERYTHING);
});
