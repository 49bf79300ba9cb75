import { openDatabase } from '../../../server/storage/database.ts';
import { readPostgresUrl } from '../../../server/storage/postgres-url.ts';
import { freePort } from '../../support/server.ts';

test.each([
  ['postgres://ada:hunter2@127.0.0.1:PORT/db?password=hunter2', /ECONNREFUSED/],
  ['postgres://127.0.0.1:PORT/hunter2@127.0.0.1/db', /percent-encoded/],
  ['mysql://ada:hunter2@127.0.0.1:PORT/db', /must look like postgres:/],
  ['postgres://ada:hunter2@127.0.0.1:PORT/db?sslmode=requir', /sslmode must be one of: disable,/],
  ['postgres://127.0.0.1:PORT/db?sslrootcert=system&sslmode=require', /needs sslmode=verify-full/],
  ['password=hunter2', /must look like postgres:/],
])('the refusal of %s holds no password', async (url, reason) => {
  const databaseUrl = url.replace('PORT', String(await freePort()));
  const { message } = await openDatabase({ dataFolder: '', databaseUrl }).catch((error) => error);
  expect(message).toMatch(reason);
  expect(message).not.toMatch(/hunter2|\n/);
});

test.each([
  ['', {}, ['prefer', 'disable']],
  ['', { PGSSLMODE: 'require' }, ['require']],
  ['?sslmode=disable', { PGSSLMODE: 'require' }, ['disable']],
  ['?sslmode=no-verify', {}, ['require']],
  ['?ssl=true', {}, ['require']],
  ['?sslrootcert=system', {}, ['verify-full']],
  ['?host=/run/postgresql&sslmode=require', {}, ['disable']],
])('"%s" with the variables %j tries %j', (query, env, modes) => {
  const { urls } = readPostgresUrl(`postgres://127.0.0.1/db${query}`, env);
  expect(urls.map((url) => new URL(url).searchParams.get('sslmode'))).toEqual(modes);
});
