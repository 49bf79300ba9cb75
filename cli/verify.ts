import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { ReplayRefusal } from '../engine/replay/refusal.ts';
import { verifyReplay } from '../engine/replay/verify.ts';
import { causeOf } from '../server/storage/failures.ts';
import type { ServedBoard } from './audit/boards.ts';
import { download, readFile, replayUrl } from './audit/read.ts';
import { type Catalog, loadCatalog } from './catalog.ts';

/** With a dot in its last part, it is rather the address of a file. */
const VIEWER_LINK = /^(.*)\/replay\/([^/.]+)\/?$/;

interface Verdict {
  json: { valid: boolean; reason?: string; [more: string]: unknown };
  text: string;
}

export const verifyCommand = new Command('verify')
  .description('re-simulate a replay, or every entry of a server’s boards')
  .argument('<file-or-url>', 'a replay file, a link to a replay, or the address of a server')
  .option('--by-player', 'of a server, check the boards that have one row a player')
  .option('--json', 'print the verdict as JSON')
  .action(async (target: string, options: { json?: boolean; byPlayer?: boolean }) => {
    const catalog = await loadCatalog();
    const boardsOn = async (server: URL) =>
      (await catalog.boardsOn(server)).map((board) => (options.byPlayer ? byPlayer(board) : board));
    const { json, text } = await judge(target, { ...catalog, boardsOn }).catch(refusal);
    if (options.json) console.log(JSON.stringify(json));
    else (json.valid ? console.log : console.error)(text);
    process.exitCode = json.valid ? 0 : 1;
  });

function byPlayer(board: ServedBoard): ServedBoard {
  const query = /\?.*/.exec(board.path)?.[0] ?? '';
  return { ...board, path: `api/boards/${board.game.name}/${board.name}${query}` };
}

async function judge(target: string, catalog: Catalog): Promise<Verdict> {
  const url = asUrl(target);
  if (!url) return judgeReplay(await readFile(target), catalog);
  const serverAt = (path: string) => new URL(url.origin + path.replace(/\/?$/, '/'));
  const [, basePath = '', id] = VIEWER_LINK.exec(url.pathname) ?? [];
  if (id) return judgeReplay(await download(replayUrl(serverAt(basePath), id)), catalog);
  const server = serverAt(url.pathname.replace(/\/boards(\/[\w-]*){0,3}$/, ''));
  if (server.pathname === '/' || (await isArcade(server))) return judgeServer(server, catalog);
  return judgeReplay(await download(url), catalog);
}

/** A path may be an arcade's base path, or that of a file on any site. */
async function isArcade(address: URL): Promise<boolean> {
  if (/\/api\/replays\//.test(address.pathname)) return false;
  const health = await download(new URL('healthz', address)).catch(() => '');
  return health.toString().startsWith('{"status":');
}

function asUrl(target: string): URL | null {
  const typed = target.trim();
  if (/^https?:\/\//i.test(typed)) return URL.parse(typed);
  const isHostAndPort = /^[\w.-]+:\d+(\/|$)/.test(typed) && !existsSync(target);
  return isHostAndPort ? URL.parse(`http://${typed}`) : null;
}

function judgeReplay(file: Uint8Array, { games }: Catalog): Verdict {
  const { summary, ...verified } = verifyReplay(file, games);
  return {
    json: { valid: true, ...verified, ...summary.facts },
    text: `Valid: ${summary.sentence}`,
  };
}

async function judgeServer(server: URL, catalog: Catalog): Promise<Verdict> {
  const boards = await catalog.boardsOn(server);
  // Loaded here, so that a file's verdict does not wait for zod.
  const { auditBoards } = await import('./audit/boards.ts');
  const entries = await auditBoards(server, boards, (entry, { format }, done, total) => {
    const { board, rank, name, score, reason = 'valid' } = entry;
    console.error(`[${done}/${total}] ${board} #${rank}, ${name}, ${format(score)}: ${reason}`);
  });
  const [checked, failed] = [entries.length, entries.filter((entry) => !entry.valid).length];
  if (failed === 0) {
    const text = `Valid: ${checked} of ${checked} entries match their replays.`;
    return { json: { valid: true, checked, failed, entries }, text };
  }
  const reason = `${failed} of ${checked} entries did not check out.`;
  return { json: { valid: false, reason, checked, failed, entries }, text: `Not valid. ${reason}` };
}

function refusal(error: unknown): Verdict {
  const code = error instanceof ReplayRefusal ? error.code : 'unreadable';
  const reason = causeOf(error);
  return { json: { valid: false, error: code, reason }, text: `Not valid. ${reason}` };
}
