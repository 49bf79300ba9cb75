import { FakeLink } from '../../support/fake-link.ts';

const TICK_MS = 1000 / 24;

function settled(settings = {}) {
  const link = new FakeLink(TICK_MS, settings);
  link.run(5000);
  return link;
}

/** How far the clock is ahead of an input that takes the usual time to reach the server. */
const spareMs = (link) => (link.clock.tick - link.serverTick) * TICK_MS - link.outMs;

function expectInStep(link, durationMs = 3000) {
  const spares = [];
  link.run(durationMs, () => link.nowMs % 20 === 0 && spares.push(spareMs(link)));
  expect(Math.min(...spares)).toBeGreaterThan(0);
  expect(Math.max(...spares)).toBeLessThan(TICK_MS);
}

test.each([1, 2, 3, 4, 5])('stays just ahead of its inputs through jitter, seed %i', (seed) => {
  expectInStep(settled({ seed }), 60_000);
});

test.each([
  [20, 200],
  [200, 20],
])('copes with %i ms out and %i ms back', (outMs, backMs) => {
  const link = settled({ outMs, backMs });
  expectInStep(link);
  expect(Math.abs(link.clock.roundTripMs - 220)).toBeLessThan(15);
  const behindMs = (link.serverTick - link.clock.receivedTick) * TICK_MS;
  expect(behindMs).toBeGreaterThan(backMs);
  expect(behindMs).toBeLessThan(backMs + TICK_MS);
});

test.each([0.9995, 1.0005])('follows a server that runs at %f of its own rate', (serverRate) => {
  expectInStep(settled({ serverRate }), 300_000);
});

test('never stutters or goes back while it adjusts to a slower or faster link', () => {
  const link = settled();
  const rates = [];
  for (const outMs of [200, 30]) {
    link.outMs = outMs;
    let before = link.clock.tick;
    link.run(20_000, () => {
      rates.push((link.clock.tick - before) * TICK_MS);
      before = link.clock.tick;
    });
    expectInStep(link);
  }
  expect(Math.min(...rates)).toBeGreaterThan(0.75);
  expect(Math.max(...rates)).toBeLessThan(1.25);
});

test.each([150, 4000])('is in step at once after a room has been held for %i ms', (heldMs) => {
  const link = settled({ jitterMs: 0 });
  link.nowMs += heldMs;
  const tick = (link.serverTick = Math.floor(link.serverTick));
  link.toClient(() => link.clock.resumeAt(tick));
  link.run(link.backMs);
  expectInStep(link);
});

test('ignores one very slow trip', () => {
  const link = settled();
  link.outMs = 900;
  link.run(1000);
  link.outMs = 75;
  expectInStep(link, 10_000);
});

test.each([400, 1500, 10_000])('is back in step soon after the server stalls for %i ms', (ms) => {
  const link = settled({ serverRate: 1 });
  link.serverRate = 0;
  link.run(ms);
  expect((link.clock.tick - link.serverTick) * TICK_MS).toBeLessThan(2000);
  link.serverRate = 1;
  link.run(2500);
  expectInStep(link);
});

test.each([
  ['stops', 0],
  ['goes on', 60_000],
])('is back in step soon after a sleep in which local time %s', (_, passedMs) => {
  const link = settled();
  link.nowMs += passedMs;
  link.serverTick += 60_000 / TICK_MS;
  link.run(1500);
  expectInStep(link);
});

test('leads by more after late inputs, and gives that up again', () => {
  const link = settled();
  link.isLate = true;
  link.run(5000);
  link.isLate = false;
  expect(spareMs(link)).toBeGreaterThan(45);
  link.run(180_000);
  expectInStep(link);
});

test('probes every four seconds when settled', () => {
  const link = settled();
  link.probes = 0;
  link.run(60_000);
  expect(link.probes).toBe(15);
});
