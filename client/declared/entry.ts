import type { GameEntry, Localised } from '../games/game-client.ts';
import { formatNumber } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import type { PageGame, Text } from '../library/page.ts';
import { controlsOf } from '../shell/entries.ts';
import type { BoardLook } from '../ui/board.ts';
import { commandRows } from './commands.ts';

const PLAIN_ARTWORK = `<svg viewBox="0 0 160 100">
  <path fill="#0d0a21" d="M0 0h160v100H0z"/>
  <circle cx="80" cy="50" r="34" fill="#2b2463"/>
  <path fill="#ffc933" d="M70 34v32l27-16z"/>
</svg>`;

function localised(text: Text): Localised {
  return typeof text === 'string'
    ? { en: text, ja: text }
    : { en: text.en, ja: text.ja ?? text.en };
}

/** `top_speed` and `topSpeed` give "Top speed". */
function inWords(name: string): string {
  const words = name
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/(?<=\w)[_-]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Gives a game all that the page asks of one. `hasCompany`: the lobby has other games too. */
export function entryOf(given: PageGame, hasCompany: boolean): GameEntry {
  const { game, labels = {}, artwork = PLAIN_ARTWORK } = given;
  const title = localised(given.title ?? inWords(game.name));
  const labelOf = (word: string) =>
    localised((Object.hasOwn(labels, word) && labels[word]) || inWords(word))[language];
  const boardLook = (name: string): BoardLook => ({
    game: game.name,
    name,
    address: `${game.name}/${name}`,
    title: hasCompany ? `${title[language]}: ${labelOf(name)}` : labelOf(name),
    scoreLabel: labelOf(name),
    format: formatNumber,
  });

  const entry: GameEntry = {
    game,
    title,
    howToPlay: localised(given.howToPlay ?? ''),
    artwork,
    labelOf,
    boards: Object.keys(game.boards).map(boardLook),
    commandRows: (session) => commandRows(session, labelOf),
    load: async () => ({ mount: (await import('./mount.ts')).mountOf(given, entry) }),
    loadReplay: async () => ({ look: (await import('./replay.ts')).lookOf(given, labelOf) }),
  };
  // Inputs that the page has no controls for are better refused now than as someone joins.
  controlsOf(entry);
  return entry;
}
