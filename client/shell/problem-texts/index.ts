import { strings } from '../../i18n/language.ts';
import type { Problem } from '../problems.ts';
import { en } from './en.ts';
import { ja } from './ja.ts';

export type ProblemTexts = Record<Problem, { title: string; text: string }>;

/** What a player is told of each problem. */
export const PROBLEM_TEXTS = strings({ en, ja });

/** For a notice or a form, which have no heading. */
export function problemInOneLine(problem: Problem): string {
  const { title, text } = PROBLEM_TEXTS[problem];
  return `${title}: ${text}`;
}
