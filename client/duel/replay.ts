import type { Outcome } from '../../engine/result.ts';
import { formatNumber } from '../i18n/format.ts';
import type { Caption, ReplayFrame } from '../replay/look.ts';
import { h, setText } from '../ui/dom.ts';
import { nameOf, type SideLook } from './duel.ts';
import type { DuelHud } from './hud.ts';
import { t } from './strings.ts';

/** By seat, as they are at this moment. */
export function namesIn({ playback }: ReplayFrame<unknown>): string[] {
  return playback.simulation.seats.map((seat) =>
    nameOf({ bot: !!seat?.isBot, name: seat?.name ?? '' }),
  );
}

/** Returns what shows a frame's score, by seat, and at the end the winner. */
export function replayScore(hud: DuelHud, sides: readonly SideLook[]) {
  const ending = h('p', { class: 'callout duel-verdict', role: 'status' });
  hud.callouts.append(ending);
  return (frame: ReplayFrame<unknown>, scores: number[]): void => {
    const { simulation, replay } = frame.playback;
    const names = namesIn(frame);
    const contenders = sides.map((look, seat) => ({
      ...look,
      name: names[seat] ?? '',
      score: scores[seat] ?? 0,
      isBot: !!simulation.seats[seat]?.isBot,
      isAway: !!simulation.seats[seat]?.away,
      isVacant: !simulation.seats[seat],
    }));
    hud.showScore(contenders);
    const winners = replay.claim.standings.filter(({ place }) => place === 1);
    setText(
      ending,
      frame.isAtEnd ? t.wins(winners.map(({ seat }) => names[seat]).join(' & ')) : '',
    );
  };
}

export function duelCaption({ standings, ending }: Outcome): Caption {
  const points = standings.map(({ scores }) => formatNumber(scores.points ?? 0)).join(' – ');
  return { figures: ending === 'left' ? [points, t.byForfeit] : [points] };
}
