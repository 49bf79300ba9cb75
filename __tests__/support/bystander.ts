import { entered } from './rooms.ts';
import { startServer } from './server.ts';
import { until } from './wait.ts';

/**
 * Sets up a suite's server, with a capped heap and a player in a room of their own. At the end
 * that player must still be connected, and must not have missed one patch.
 */
export function serverWithBystander(options: Parameters<typeof startServer>[0] = {}) {
  const suite = { server: undefined };
  const ticks = [];
  let bystander;
  beforeAll(async () => {
    const nodeFlags = ['--max-old-space-size=128', ...(options.nodeFlags ?? [])];
    suite.server = await startServer({ ...options, nodeFlags });
    bystander = await entered(suite.server.client.create('move_test'));
    bystander.onStateChange((state) => ticks.push(state.tick));
  });
  afterAll(async () => {
    try {
      const seen = ticks.length;
      await until(() => ticks.length > seen || bystander.closed);
      expect(bystander.closed).toBeUndefined();
      expect(ticks).toEqual(ticks.map((_, index) => ticks[0] + index));
    } finally {
      await suite.server.stop();
    }
  });
  return suite;
}
