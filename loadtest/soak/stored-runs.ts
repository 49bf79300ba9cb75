import { join } from 'node:path';
import Libsql from 'libsql';

export interface StoredRun {
  name: string;
  score: number;
}

/** Reads the file itself, so as not to take a server's word. */
export function storedRuns(dataFolder: string): StoredRun[] {
  const database = new Libsql(join(dataFolder, 'coinop.sqlite'));
  try {
    return database.prepare('select name, score from runs').all() as StoredRun[];
  } finally {
    database.close();
  }
}
