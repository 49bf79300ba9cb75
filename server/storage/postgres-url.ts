// Reads a PostgreSQL URL as psql does, where `pg` alone would read it otherwise.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export interface PostgresAddress {
  /** For messages. It leaves out the user and the query, either of which can hold a password. */
  label: string;
  /** For `pg`. A second is for when the server refuses the first for having or lacking TLS. */
  urls: string[];
}

/** `pg` has no mode that tries both ways, so each of psql's becomes a list of those that it has. */
const SSL_MODES = new Map([
  ['disable', ['disable']],
  ['allow', ['disable', 'prefer']],
  ['prefer', ['prefer', 'disable']],
  ['require', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
]);

/** What `pg` also takes, as `sslmode=no-verify` or `ssl=…`, in psql's words. */
const SSL_ALIASES = new Map([
  ['no-verify', 'require'],
  ['true', 'require'],
  ['1', 'require'],
  ['false', 'disable'],
  ['0', 'disable'],
]);

/** As in `postgres://user@/name`, which the URL standard does not allow. */
const EMPTY_HOST = /^(\w+:\/\/(?:[^/?#]*@)?)(?=(?::\d+)?(?:[/?]|$))/;
const BARE_PERCENT = /%(?![0-9a-f]{2})/gi;

/** Throws one sentence that is safe to print. */
export function readPostgresUrl(typed: string, env = process.env): PostgresAddress {
  const text = typed.trim().replace(BARE_PERCENT, '%25');
  const url = URL.parse(text.replace(EMPTY_HOST, '$1localhost'));
  // An @ after the host means that a password was not escaped, and was read as something else.
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || (url.pathname + url.hash).includes('@')) {
    throw new Error(
      'The database URL must look like postgres://user:password@host:5432/name, with the password percent-encoded.',
    );
  }
  const query = url.searchParams;
  if (EMPTY_HOST.test(text) && !query.has('host') && env.PGHOST) query.set('host', env.PGHOST);
  url.pathname = query.get('dbname') ?? url.pathname;

  const host = query.get('host');
  const isSocket = /^(\/|%2f)/i.test(host ?? url.hostname);
  const modes = isSocket ? ['disable'] : chooseSsl(query, env);
  query.delete('ssl');
  query.set('uselibpqcompat', 'true');
  return {
    label: `postgres://${host ? `${url.pathname}?host=${host}` : url.host + url.pathname}`,
    urls: modes.map((mode) => (query.set('sslmode', mode), url.href)),
  };
}

/** Puts the root certificate in the query, if there is one, and returns the modes to try. */
function chooseSsl(query: URLSearchParams, env: NodeJS.ProcessEnv): string[] {
  const usualRoot = join(homedir(), '.postgresql', 'root.crt');
  const root =
    query.get('sslrootcert') || env.PGSSLROOTCERT || (existsSync(usualRoot) && usualRoot);
  if (root && root !== 'system') query.set('sslrootcert', root);
  else query.delete('sslrootcert');

  const usualMode = root === 'system' ? 'verify-full' : 'prefer';
  const mode = query.get('sslmode') || query.get('ssl') || env.PGSSLMODE || usualMode;
  const modes = SSL_MODES.get(SSL_ALIASES.get(mode) ?? mode);
  if (!modes) {
    throw new Error(`The database's sslmode must be one of: ${[...SSL_MODES.keys()].join(', ')}.`);
  }
  if (root === 'system' && mode !== 'verify-full') {
    throw new Error("The database's sslrootcert=system needs sslmode=verify-full.");
  }
  return modes;
}
