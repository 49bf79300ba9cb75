import { fill, h } from '../ui/dom.ts';
import { onAbort } from '../ui/lifetime.ts';
import type { Scorer } from './duel.ts';
import { scoreRow } from './score-line.ts';
import { playPoint } from './sounds.ts';
import { t } from './strings.ts';
import './duel.css';

/** What a duel shows round its field, live or replayed. */
export interface DuelHud {
  /** The cell over the field. */
  readonly callouts: HTMLElement;
  /** Plays the sound of a new point, and says whether there was one. */
  showScore(sides: Scorer[]): boolean;
}

export function openDuelHud(root: HTMLElement, signal: AbortSignal): DuelHud {
  const rows = h('div', { class: 'hud-box duel-score', role: 'status', 'aria-label': t.score });
  const callouts = h('div', { class: 'hud centre duel-callouts' });
  const cells = [h('div', { class: 'hud top-left' }, rows), callouts];
  root.append(...cells);
  onAbort(signal, () => cells.forEach((cell) => cell.remove()));

  let shown: Scorer[] = [];
  function showScore(sides: Scorer[]): boolean {
    // A screen reader would read out each rebuilt score.
    if (JSON.stringify(sides) === JSON.stringify(shown)) return false;
    const scorer = sides.find((each, at) => each.score > (shown[at]?.score ?? Infinity));
    if (scorer) playPoint(scorer.isOwn || !sides.some((each) => each.isOwn));
    rows.classList.toggle('crowd', sides.length > 2);
    fill(rows, ...sides.map(scoreRow));
    shown = sides;
    return scorer !== undefined;
  }
  return { callouts, showScore };
}
