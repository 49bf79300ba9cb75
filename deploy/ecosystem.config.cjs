// Several Coinop processes under PM2, for deploy/nginx.conf to put behind one port.
// docs/fleet.md says how to start it. Every other COINOP_* variable passes through.
const { join } = require('node:path');

/** An empty variable counts as unset. One without a fallback is required. */
function setting(name, fallback) {
  const value = process.env[name]?.trim() || fallback;
  if (!value) throw new Error(`Set ${name} before starting the fleet.`);
  return value;
}

/** Where players reach nginx, as HOST[:PORT]. */
const site = setting('COINOP_SITE');
/** One process a port, and at most one a core. nginx.conf lists the same ports. */
const ports = setting('COINOP_PORTS', '2571,2572').match(/\d+/g).map(Number);
const drainSeconds = Number(setting('COINOP_DRAIN_SECONDS', '30'));
/** After its drain, a process takes at most 18 s to store the last results. */
const CLOSING_SECONDS = 20;

module.exports = {
  apps: ports.map((port, index) => ({
    name: `coinop-${index + 1}`,
    script: join(__dirname, '../dist/node/server/cli.js'),
    args: 'serve',
    cwd: process.cwd(),
    // Not cluster mode: a socket must reach the one process that holds its room.
    exec_mode: 'fork',
    env: {
      PORT: port,
      COINOP_PUBLIC_ADDRESS: `${site}/process/${index + 1}`,
      COINOP_REDIS_URL: setting('COINOP_REDIS_URL', 'redis://127.0.0.1:6379'),
      COINOP_TRUST_PROXY: 'on',
      COINOP_PARK_SECONDS: setting('COINOP_PARK_SECONDS', '60'),
      // Each process would otherwise make up a different one.
      COINOP_ADMIN_PASSWORD: setting('COINOP_ADMIN_PASSWORD'),
    },
    wait_ready: true,
    listen_timeout: 30_000,
    // PM2's own signal is SIGINT, which ends the games at once. This message starts the drain.
    shutdown_with_message: true,
    kill_timeout: (drainSeconds + CLOSING_SECONDS) * 1000,
    // Keeps trying while Redis or the database is not up yet.
    exp_backoff_restart_delay: 500,
    pmx: false,
  })),
};
