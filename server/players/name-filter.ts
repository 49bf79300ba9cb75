import { readFileSync } from 'node:fs';
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import { foldName } from '../../schema/names.ts';
import { causeOf } from '../storage/failures.ts';

/** Real names and places that `obscenity` alone refuses. */
const INNOCENT = /analia|annalis|anush|cumming|dickson|dikshit|penistone|pissarro|shital|wankel/g;
/** A word of Japanese syllables, in the usual spelling. */
const ROMAJI = /^(?:(?:[kgszjtdnhfbpmrw]|sh|ch|ts|[kgnhbpmr]?y)?[aiueo]|n)+$/;
/** What English takes amiss in Fukuda, Shitara and Kikekawa. */
const USUAL_IN_ROMAJI = /fuu?k(?=[aiuo])|shii?t(?=[ao])|kike(?=..)/g;

const english = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });

/** The operator's, folded. */
export interface WordList {
  blocked: string[];
  allowed: string[];
}

/** One a line. After `#`, a comment. With `!` in front, a word that is always allowed. */
export function readWordList(path: string | undefined): WordList {
  try {
    const text = path ? new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)) : '';
    const lines = text
      .normalize('NFKC')
      .split(/[\r\n]+/)
      .map((line) => line.replace(/#.*/, '').trim());
    const words = (isAllowed: boolean) =>
      lines
        .filter((line) => line.startsWith('!') === isAllowed)
        .flatMap((line) => foldName(line) || []);
    return { blocked: words(false), allowed: words(true) };
  } catch (error) {
    throw new Error(`Cannot read --blocked-words: ${causeOf(error)}`, { cause: error });
  }
}

function withoutInnocent(word: string, allowed: string[]): string {
  // "455" and "717" would be read as letters.
  if (/^\d+$/.test(word)) return '';
  const rest = without(word, allowed).replace(INNOCENT, ' ');
  return ROMAJI.test(word) ? rest.replace(USUAL_IN_ROMAJI, ' ') : rest;
}

const without = (text: string, words: string[]) =>
  words.reduce((rest, word) => rest.replaceAll(word, ' '), text);

export function isOffensive(name: string, { blocked, allowed }: WordList): boolean {
  const folded = without(foldName(name), allowed);
  if (blocked.some((word) => folded.includes(word))) return true;
  const plain = name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  // Letters that are s.p.e.l.t out make one word.
  const joined = plain.replace(/(?<=(?:^|[^\p{L}])\p{L})[\s._-]+(?=\p{L}(?!\p{L}))/gu, '');
  return english.hasMatch(
    joined.replace(/[\p{L}\p{N}]+/gu, (word) => withoutInnocent(word, allowed)),
  );
}
