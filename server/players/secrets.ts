// What lets a device in. The store has only hashes of these.
import { createHash, randomBytes } from 'node:crypto';

const SECRET_BYTES = 32;

const BROWSERS = {
  Edge: /Edg\w*\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

export const newSecret = (): string => randomBytes(SECRET_BYTES).toString('base64url');

/** A secret is too long to guess, and a code too short-lived, so the hash need not be slow. */
export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('hex');

/** Enough for a player to know their own devices by. */
export function labelOf(userAgent = ''): string {
  const firstIn = (table: Record<string, RegExp>) =>
    Object.entries(table).find(([, pattern]) => pattern.test(userAgent))?.[0] ?? [];
  return [BROWSERS, SYSTEMS].flatMap(firstIn).join(', ');
}
