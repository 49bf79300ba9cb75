import { shareOfLapThatCostsALife } from '../../../loadtest/netcode/outage-cost.ts';

test('an outage costs a life on at most a tenth of the lap if noticed in 0.75 s, and on most if in 5 s', () => {
  expect(shareOfLapThatCostsALife(750)).toBeLessThanOrEqual(0.1);
  expect(shareOfLapThatCostsALife(5000)).toBeGreaterThan(0.6);
});
