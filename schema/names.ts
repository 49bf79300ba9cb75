export const MAX_NAME_CHARACTERS = 12;
export const MAX_NAME_BYTES = 192;
export const DEFAULT_NAME = 'Player';

/** Controls, direction marks and overrides, line breaks, and halves of surrogate pairs. */
const UNWANTED = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;
/** Braille's empty cell and music's empty note head draw nothing, though Unicode says they do. */
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\p{M}\p{Cf}\u2800\u{1D159}\uFFFC]/u;
/** Folded. With the Greek and Cyrillic letters that look the same, and letters that pass for digits. */
const POSES_AS_NPC = /^[nν][pρр][cсϲς](?=.*\d)[\doοоli]+$/;

/** More than any name needs. Normalising a long run of combining marks takes quadratic time. */
const MAX_TYPED_CODE_UNITS = 512;

const KATAKANA_OFFSET = 0x60;

const utf8 = new TextEncoder();

/** Firefox before 125 cannot tell characters apart. A page there leaves the counting to the server. */
const graphemes = 'Segmenter' in Intl ? new Intl.Segmenter('en') : undefined;

function firstCharacters(text: string): string[] {
  if (!graphemes) return [...text];
  return [...graphemes.segment(text)].slice(0, MAX_NAME_CHARACTERS).map(({ segment }) => segment);
}

function cutToLength(text: string): string {
  let name = '';
  for (const character of firstCharacters(text)) {
    if (utf8.encode(name + character).length > MAX_NAME_BYTES) break;
    name += character;
  }
  return name;
}

/** Only its letters and digits, in one case, width and kana: for comparing what people type. */
export function foldName(name: string): string {
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}\p{Emoji_Presentation}]|\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_OFFSET));
}

/** A name as it is shown and stored. It is cut between characters, never inside one. */
export function cleanName(typed: string): string {
  const whole = typed.replace(UNWANTED, '').trim().slice(0, MAX_TYPED_CODE_UNITS).normalize('NFC');
  // Segmenting is slow, and most names are too short to be cut.
  const name = whole.length > MAX_NAME_CHARACTERS ? cutToLength(whole) : whole;
  const isUsable = VISIBLE.test(name) && !POSES_AS_NPC.test(foldName(name));
  return isUsable ? name.trimEnd() : DEFAULT_NAME;
}
