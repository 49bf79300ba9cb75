import { createHash, randomBytes } from 'node:crypto';

export const ID_LENGTH = 16;
export const ID_PATTERN = new RegExp(`^[0-9a-f]{${ID_LENGTH}}$`);

/** For a match, a player, or anything else that is named in an address. */
export const newId = (): string => randomBytes(ID_LENGTH / 2).toString('hex');

/** Always the same for one key. */
export const idFor = (key: string): string =>
  createHash('sha256').update(key).digest('hex').slice(0, ID_LENGTH);
