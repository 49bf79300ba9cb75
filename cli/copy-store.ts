import { Command } from 'commander';
import { databaseFlag, dataFlag, type StoreFlags } from './store-flags.ts';

export const copyStoreCommand = new Command('copy-store')
  .description('copy a SQLite store into PostgreSQL; safe to repeat')
  .addOption(dataFlag())
  .addOption(databaseFlag('the PostgreSQL URL to copy into'))
  .action(async ({ data: dataFolder, database: databaseUrl }: StoreFlags) => {
    if (!databaseUrl) throw new Error('Give the PostgreSQL URL to copy into with --database.');
    const { copyStore } = await import('../server/storage/maintenance.ts');
    const { copied, present } = await copyStore({ dataFolder }, { dataFolder, databaseUrl });
    console.log(`Runs copied: ${copied}. Already there: ${present}.`);
  });
