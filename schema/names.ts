export const MAX_NAME_CHARACTERS = 12;
export const MAX_NAME_BYTES = 192;
export const DEFAULT_NAME = 'Player';

/** Controls, direction marks and overrides, line breaks, and halves of surrogate pairs. */
const UNWANTED = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** More than any name needs. Normalising a long run of combining marks takes quadratic time. */
const MAX_TYPED_CODE_UNITS = 512;

const utf8 = new TextEncoder();

/** Firefox before 125 cannot tell characters apart. A page there leaves the counting to the server. */
const graphemes = 'Segmenter' in Intl ? new Intl.Segmenter('en') : undefined;

function firstCharacters(text: string): string[] {
  if (!graphemes) return [...text];
  return [...graphemes.segment(text)].slice(0, MAX_NAME_CHARACTERS).map(({ segment }) => segment);
}

/** A name as it is shown and stored. It is cut between characters, never inside one. */
export function cleanName(typed: string): string {
  const whole = typed.replace(UNWANTED, '').trim().slice(0, MAX_TYPED_CODE_UNITS).normalize('NFC');
  let name = '';
  for (const character of firstCharacters(whole)) {
    if (utf8.encode(name + character).length > MAX_NAME_BYTES) break;
    name += character;
  }
  return VISIBLE.test(name) ? name.trimEnd() : DEFAULT_NAME;
}
