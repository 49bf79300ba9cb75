import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import { gzipSync } from 'node:zlib';

/** The build writes each file in these encodings too, best first. */
const COMPRESSED_SUFFIXES = { br: '.br', gzip: '.gz' };

export interface PageFile {
  extension: string;
  hash: string;
  bytes: Buffer;
  /** By `Content-Encoding`, best first. */
  compressed: Map<string, Buffer>;
}

/**
 * The whole built page, by URL path. It is held in memory, so that a server goes on serving the
 * page that it started with while an upgrade replaces the folder.
 */
export function readPageFiles(folder: string, basePath: string) {
  const entries = existsSync(folder)
    ? readdirSync(folder, { recursive: true, withFileTypes: true })
    : [];
  const suffixes = Object.values(COMPRESSED_SUFFIXES);
  const paths = entries
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !suffixes.includes(extname(path)));
  const urlOf = (path: string) => `/${relative(folder, path).replaceAll(sep, '/')}`;
  const files = new Map(paths.map((path) => [urlOf(path), readPageFile(path)]));
  const built = files.get('/index.html');
  if (!built) throw new Error(`There is no page in ${folder}. Build it with "npm run build".`);
  const index = basePath ? movedTo(basePath, built) : built;
  return { index, files: files.set('/index.html', index) };
}

/** The page finds its files, its routes and the API from its `<base>`. */
function movedTo(basePath: string, index: PageFile): PageFile {
  const html = index.bytes.toString().replace('<base href="/"', `<base href="${basePath}/"`);
  const bytes = Buffer.from(html);
  return { ...index, bytes, hash: hashOf(bytes), compressed: new Map([['gzip', gzipSync(bytes)]]) };
}

const hashOf = (bytes: Buffer) => createHash('sha256').update(bytes).digest('base64url');

function readPageFile(path: string): PageFile {
  const bytes = readFileSync(path);
  const compressed = new Map<string, Buffer>();
  for (const [encoding, suffix] of Object.entries(COMPRESSED_SUFFIXES)) {
    if (existsSync(path + suffix)) compressed.set(encoding, readFileSync(path + suffix));
  }
  return { extension: extname(path), hash: hashOf(bytes), bytes, compressed };
}
