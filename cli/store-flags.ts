import { Option } from 'commander';

export interface StoreFlags {
  data: string;
  database?: string;
}

export const dataFlag = () =>
  new Option('--data <folder>', 'folder of the SQLite file').env('COINOP_DATA').default('./data');

export const databaseFlag = (meaning = 'a PostgreSQL URL, in place of SQLite') =>
  new Option('--database <url>', meaning).env('COINOP_DATABASE_URL');
