import carRace from '../../games/car-race/game.ts';
import { verdicts } from '../../loadtest/bench/report.ts';
import { Tally, TickRate } from '../../loadtest/bots/tally.ts';
import { buildReport, formatReport } from '../../loadtest/report.ts';
import { raceLatenessP99Ms } from '../../loadtest/support/metrics.ts';
import { median, percentile } from '../../loadtest/support/statistics.ts';

test('percentiles go by nearest rank, and medians lie between the middle two', () => {
  const values = [40, 10, 100, 20];
  expect([0, 50, 75, 99].map((percent) => percentile(values, percent))).toEqual([10, 20, 40, 100]);
  expect([median(values), median([3, 1, 2]), median([])]).toEqual([30, 2, NaN]);
});

test('a late last packet hardly moves a tick rate, and a moment gives none', () => {
  const rate = new TickRate();
  for (let tick = 0; tick < 240; tick += 2) {
    rate.record(tick, (tick * 1000) / 24);
    if (tick === 6) expect(rate.perSecond).toBeNaN();
  }
  rate.record(240, 10_200);
  expect(rate.perSecond).toBeCloseTo(24, 1);
});

test.each([
  [[99, 100, 100], 10],
  [[98, 99, 100], 41.7],
  [[0, 98, 100], Infinity],
  [[0, 0, 0], NaN],
])('lateness buckets of %j have their p99 at %d ms', (counts, ms) => {
  const series = (le) => `coinop_tick_lateness_seconds_bucket{le="${le}",hz="24"}`;
  const metrics = new Map(['0.01', '0.0417', '+Inf'].map((le, i) => [series(le), counts[i]]));
  expect(raceLatenessP99Ms(metrics)).toBe(ms);
});

describe("the load test's verdict", () => {
  const reportOn = (changes) =>
    buildReport({ room: carRace, endpoint: 'here', numClients: 7 }, new Tally(), {
      tickRate: { median: 24, slowest: 24 },
      inputToStateMs: {},
      longestSilenceMs: 100,
      generatorBusy: 0.5,
      ...changes,
    });

  test('a server that keeps its rate held', () => {
    expect(reportOn({})).toMatchObject({ held: true, problems: [], advice: [] });
  });

  test('one slow room is enough to fail', () => {
    const { held, problems } = reportOn({ tickRate: { median: 24, slowest: 22 } });
    expect([held, problems]).toEqual([false, ['The slowest room ran at 22.0 ticks a second.']]);
  });

  test('a busy generator is named', () => {
    const text = formatReport(reportOn({ generatorBusy: 0.97 }));
    expect(text).toContain('The generator was the bottleneck');
  });
});

test('the benchmark judges medians, and only the parts that ran', () => {
  const race = (contender, ...cpus) =>
    cpus.map((cpuMicrosPerRacer) => {
      return { contender, count: 350, playing: 315, cpuMicrosPerRacer, bytesPerSecond: 1201 };
    });
  const races = [...race('coinop', 900, 215, 225), ...race('tutorial', 500, 100, 510)];
  expect(verdicts({ races, duels: [], joins: [] })).toMatchObject([
    { name: "CPU ÷ the tutorial room's, at 350 racers", value: '0.45', isMet: true },
    { name: 'bytes a second to each racer', value: '1,201', isMet: false },
    { name: '% of racers playing, at worst', value: '90.0', isMet: false },
  ]);
});
