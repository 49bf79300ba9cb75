// The game server of `coinop dev`, in a process of its own so that it can be started afresh.
import { importArcade } from './build.ts';
import { requireProject } from './find.ts';

/** An edit does not end the match that is being tested, even one that takes a while to get right. */
const PARK_SECONDS = 600;

const [port, data] = process.argv.slice(2);
try {
  const arcade = await importArcade(requireProject());
  const adminPassword = process.env.COINOP_ADMIN_PASSWORD;
  // Every request comes from Vite's address.
  const running = await arcade.listen({
    port: Number(port),
    data,
    adminPassword,
    ipLimit: 0,
    parkSeconds: PARK_SECONDS,
    logLevel: 'warn',
  });
  const exit = (hurry?: AbortSignal) => void running.stop(0, hurry).then(() => process.exit());
  const stop = () => exit(AbortSignal.abort());
  process.on('SIGTERM', () => exit());
  process.on('SIGINT', stop).on('disconnect', stop);
  if (process.connected) process.send?.(running.port);
  else stop();
} catch (error) {
  console.error(`${(error as Error).message}\nThe server will start again when its code changes.`);
  process.exit(1);
}
