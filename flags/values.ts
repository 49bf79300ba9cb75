// Parsers for commander. Each takes a value as people type it.
import { homedir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { InvalidArgumentError } from 'commander';

/** Full-width letters and digits, as a Japanese keyboard gives them, become plain ones. */
export const plainWord = (typed: string) => typed.normalize('NFKC').trim().toLowerCase();

/** For a value that may hold a password: commander would repeat it in a parser's error. */
export const trimmed = (typed: string) => typed.trim();

export function wholeNumber(low: number, high = Number.MAX_SAFE_INTEGER) {
  return (typed: string): number => {
    const digits = plainWord(typed);
    const value = /^\d+$/.test(digits) ? Number(digits) : NaN;
    if (value >= low && value <= high) return value;
    const range = high === Number.MAX_SAFE_INTEGER ? `${low} or more` : `from ${low} to ${high}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

export function onOrOff(typed: string): boolean {
  const word = plainWord(typed);
  if (['1', 'true', 'on', 'yes'].includes(word)) return true;
  if (['', '0', 'false', 'off', 'no'].includes(word)) return false;
  throw new InvalidArgumentError('It must be on or off.');
}

export function oneOf(words: readonly string[]) {
  return (typed: string): string => {
    const word = plainWord(typed);
    if (words.includes(word)) return word;
    throw new InvalidArgumentError(`It must be one of ${words.join(', ')}.`);
  };
}

/** No shell expands `~` or `$HOME` in a unit file, an env file or `--flag=~/path`. */
export function localPath(typed: string): string {
  const path = typed.trim().replace(/^(~|\$HOME|\$\{HOME})(?=$|[/\\])/, () => homedir());
  if (!path) throw new InvalidArgumentError('It must be a path.');
  if (path.startsWith('~')) {
    throw new InvalidArgumentError("Write another user's home in full, such as /home/ada.");
  }
  return path;
}

export const fileUrl = (typed: string): URL => pathToFileURL(localPath(typed));
