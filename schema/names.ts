export const MAX_NAME_CHARACTERS = 12;
export const MAX_NAME_BYTES = 192;
export const DEFAULT_NAME = 'Player';

/** Controls, direction marks and overrides, line breaks, and halves of surrogate pairs. */
const UNWANTED = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}]/u;

/** More than any name needs. Normalising a long run of combining marks takes quadratic time. */
const MAX_TYPED_CODE_UNITS = 512;

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
const utf8 = new TextEncoder();

/** A name as it is shown and stored. It is cut between characters, never inside one. */
export function cleanName(typed: string): string {
  const whole = typed.replace(UNWANTED, '').trim().slice(0, MAX_TYPED_CODE_UNITS).normalize('NFC');
  let name = '';
  let characters = 0;
  for (const { segment } of graphemes.segment(whole)) {
    if (++characters > MAX_NAME_CHARACTERS) break;
    if (utf8.encode(name + segment).length > MAX_NAME_BYTES) break;
    name += segment;
  }
  return VISIBLE.test(name) ? name.trimEnd() : DEFAULT_NAME;
}
