import { picture } from './dom.ts';

/** COINOP in a pixel face. The `o`s are a coin with its slot. */
const WORDMARK = [
  ' #####   #####  ###### ##   ##   ooo   ###### ',
  '##   ## ##   ##   ##   ###  ##  ooooo  ##   ##',
  '##      ##   ##   ##   #### ## ooo ooo ##   ##',
  '##      ##   ##   ##   ####### ooo ooo ##   ##',
  '##      ##   ##   ##   ## #### ooo ooo ###### ',
  '##   ## ##   ##   ##   ##  ###  ooooo  ##     ',
  ' #####   #####  ###### ##   ##   ooo   ##     ',
];

function pixels(run: RegExp) {
  const strokes = WORDMARK.flatMap((row, y) =>
    [...row.matchAll(run)].map(
      ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  return strokes.join('');
}

export function wordmark(): HTMLElement {
  return picture(
    `<svg viewBox="0 0 46.5 7.5">
      <path fill="#d12f6a" transform="translate(.5 .5)" d="${pixels(/[#o]+/g)}"/>
      <path fill="#f7f3ff" d="${pixels(/#+/g)}"/>
      <path fill="#ffc933" d="${pixels(/o+/g)}"/>
    </svg>`,
    'wordmark',
  );
}
