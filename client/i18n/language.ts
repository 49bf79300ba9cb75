import { remembered } from '../ui/remembered.ts';
import { usableLocales } from './locales.ts';

export const LANGUAGE_NAMES = { en: 'English', ja: '日本語' } as const;
export type Language = keyof typeof LANGUAGE_NAMES;

const chosen = remembered('language');
const locales = usableLocales([...navigator.languages, navigator.language]);

const languageOf = (tag: string) => tag.split('-')[0] ?? '';
const isLanguage = (code: string): code is Language => Object.hasOwn(LANGUAGE_NAMES, code);

/** Fixed while the page lives, so that strings can be plain constants. */
export const language: Language =
  [chosen.get() ?? '', ...locales].map(languageOf).find(isLanguage) ?? 'en';

/** For numbers and dates: the reader's own locale, unless the switch chose another language. */
export const locale: string = chosen.get()
  ? (locales.find((tag) => languageOf(tag) === language) ?? language)
  : (locales[0] ?? language);

export function switchLanguage(to: Language): void {
  chosen.set(to);
  location.reload();
}

/** The reader's half of a table of strings. A key that `ja` lacks is a type error. */
export function strings<Table>(tables: { en: Table; ja: NoInfer<Table> }): Table {
  return tables[language];
}
