import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const POSTGRES_ROOT = '/usr/lib/postgresql';

/** Debian keeps daemons and PostgreSQL's tools off an ordinary user's PATH. */
function searchPath() {
  const postgres = existsSync(POSTGRES_ROOT) ? readdirSync(POSTGRES_ROOT) : [];
  return [
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
    ...postgres.map((version) => join(POSTGRES_ROOT, version, 'bin')),
  ];
}

const PROGRAMS = {
  chromium: { names: ['chromium', 'chromium-browser', 'google-chrome'], debian: 'chromium' },
  redis: { names: ['redis-server'], debian: 'redis-server' },
  postgres: { names: ['initdb'], debian: 'postgresql' },
  pgbouncer: { names: ['pgbouncer'], debian: 'pgbouncer' },
  openssl: { names: ['openssl'], debian: 'openssl' },
  systemd: { names: ['systemd-analyze'], debian: 'systemd' },
  compose: { names: ['docker-compose'], debian: 'docker-compose' },
  promtool: { names: ['promtool'], debian: 'prometheus' },
  nginx: { names: ['nginx'], debian: 'nginx-light' },
};

export function findProgram(program: keyof typeof PROGRAMS) {
  const paths = PROGRAMS[program].names.flatMap((name) => searchPath().map((d) => join(d, name)));
  return paths.find((path) => existsSync(path));
}

/** `describe` if the programs are installed. If not: skipped with a hint, or a failure in CI. */
export function describeWith(...programs: (keyof typeof PROGRAMS)[]) {
  const missing = programs.filter((program) => !findProgram(program));
  if (missing.length === 0) return describe;
  const packages = missing.map((program) => PROGRAMS[program].debian).join(' ');
  const hint = `This suite needs ${missing.join(' and ')}: sudo apt-get install ${packages}`;
  if (process.env.CI === 'true') throw new Error(hint);
  process.stderr.write(`Skipped. ${hint}\n`);
  return describe.skip;
}
