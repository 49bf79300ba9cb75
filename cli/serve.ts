import { randomBytes } from 'node:crypto';
import { Command } from 'commander';
import { settingsFrom } from '../server/config.ts';
import { superviseProcess } from '../server/operations/lifecycle.ts';
import { welcomeLines } from '../server/operations/welcome.ts';
import { loadCatalog } from './catalog.ts';
import { addServeFlags, type ServeFlags } from './serve-flags.ts';

const PASSWORD_BYTES = 12;

export const serveCommand = addServeFlags(new Command('serve'))
  .description('run the arcade: the page, the API and the game rooms on one port')
  .addHelpText(
    'after',
    '\nCOINOP_ADMIN_PASSWORD guards /admin, /monitor and /metrics. Without it, one is made and printed.',
  )
  .action(async (flags: ServeFlags) => {
    const settings = settingsFrom(flags);
    const catalog = await loadCatalog();
    const page = await catalog.loadPage();
    const { log, flush } = (await import('../server/log.ts')).createLog(settings.logLevel);
    const givenPassword = process.env.COINOP_ADMIN_PASSWORD;
    const adminPassword = givenPassword ?? randomBytes(PASSWORD_BYTES).toString('hex');
    const { port, stop } = await catalog
      .arcadeFor(flags)
      .listen({ ...settings, adminPassword, page, log })
      .catch(async (error: unknown) => {
        await flush();
        throw error;
      });
    superviseProcess(stop, settings.drainSeconds, { log, flush });

    const welcome = log.child({}, { level: 'info' });
    if (!givenPassword) welcome.info(`For /monitor, user admin, password: ${adminPassword}`);
    for (const line of welcomeLines({ ...settings, port })) welcome.info(line);
  });
