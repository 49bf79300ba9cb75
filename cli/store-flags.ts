import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { localPath, trimmed } from '../flags/values.ts';
import { DEFAULTS } from '../server/config.ts';

export interface StoreFlags {
  data: string;
  database?: string;
}

const hasStore = (folder: string) => existsSync(join(folder, 'coinop.sqlite'));

/** Version 0.1.0 took `~/scores` literally. Scores that it put in such a folder stay in use. */
function dataFolder(typed: string): string {
  const folder = localPath(typed);
  return hasStore(typed) && !hasStore(folder) ? typed : folder;
}

export const dataFlag = () =>
  new Option('--data <folder>', 'folder of the SQLite file')
    .env('COINOP_DATA')
    .argParser(dataFolder)
    .default(DEFAULTS.data);

export const databaseFlag = (meaning = 'a PostgreSQL URL, in place of SQLite') =>
  new Option('--database <url>', meaning).env('COINOP_DATABASE_URL').argParser(trimmed);
