import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { ReplayRefusal } from '../engine/replay/refusal.ts';
import { verifyReplay } from '../engine/replay/verify.ts';
import { GAMES } from './games.ts';
import type { CheckedEntry } from './audit/boards.ts';
import { download, readFile, replayUrl } from './audit/read.ts';
import { causeOf } from '../server/storage/failures.ts';

interface Verdict {
  json: { valid: boolean; reason?: string; [more: string]: unknown };
  text: string;
}

export const verifyCommand = new Command('verify')
  .description('re-simulate a replay, or every entry of a server’s boards')
  .argument('<file-or-url>', 'a replay file, a link to a replay, or the address of a server')
  .option('--json', 'print the verdict as JSON')
  .action(async (target: string, options: { json?: boolean }) => {
    const { json, text } = await judge(target).catch(refusal);
    if (options.json) console.log(JSON.stringify(json));
    else (json.valid ? console.log : console.error)(text);
    process.exitCode = json.valid ? 0 : 1;
  });

async function judge(target: string): Promise<Verdict> {
  const url = asUrl(target);
  if (!url) return judgeReplay(await readFile(target));
  if (/^\/(boards(\/\w*)?\/?)?$/.test(url.pathname)) return judgeServer(url);
  const viewedId = /^\/replay\/([^/]+)\/?$/.exec(url.pathname)?.[1];
  return judgeReplay(await download(viewedId ? replayUrl(url, viewedId) : url));
}

function asUrl(target: string): URL | null {
  const typed = target.trim();
  if (/^https?:\/\//i.test(typed)) return URL.parse(typed);
  const isHostAndPort = /^[\w.-]+:\d+(\/|$)/.test(typed) && !existsSync(target);
  return isHostAndPort ? URL.parse(`http://${typed}`) : null;
}

function judgeReplay(file: Uint8Array): Verdict {
  const { summary, ...verified } = verifyReplay(file, GAMES);
  return {
    json: { valid: true, ...verified, ...summary.facts },
    text: `Valid: ${summary.sentence}`,
  };
}

async function judgeServer(server: URL): Promise<Verdict> {
  // Loaded here, so that a file's verdict does not wait for zod.
  const { auditBoards } = await import('./audit/boards.ts');
  const entries = await auditBoards(server, (entry, done, total) => {
    console.error(`[${done}/${total}] ${describe(entry)}: ${entry.reason ?? 'valid'}`);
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

const seconds = (ms: number) => `${(ms / 1000).toFixed(3)} s`;

function describe({ board, rank, name, score }: CheckedEntry): string {
  return `${board} #${rank}, ${name}, ${board === 'lap' ? seconds(score) : `${score} m`}`;
}
