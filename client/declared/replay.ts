import { openDuelHud } from '../duel/hud.ts';
import { replayScore } from '../duel/replay.ts';
import { formatLapTime, formatNumber } from '../i18n/format.ts';
import type { PageGame } from '../library/page.ts';
import { frameOf } from '../replay/frames.ts';
import type { ReplayLook } from '../replay/look.ts';
import { showPicture, sidesOf } from './picture.ts';

export function lookOf(given: PageGame, labelOf: (word: string) => string): ReplayLook {
  const { flow, tickMs } = given.game;
  return {
    draw(context) {
      const hud = flow.kind === 'rounds' && openDuelHud(context.root, context.signal);
      const showScore = hud && replayScore(hud, sidesOf(given));
      showPicture(given, context, () => {
        const moment = context.nextFrame();
        if (showScore) showScore(moment, [...moment.playback.simulation.wins]);
        return frameOf(moment, moment.isAtEnd);
      });
      return true;
    },

    caption({ standings, ticks }) {
      const names = new Set(standings.flatMap(({ scores }) => Object.keys(scores)));
      const figures = [...names].map((name) => {
        const bySeat = standings.map(({ scores }) => formatNumber(scores[name] ?? 0));
        return `${labelOf(name)} ${bySeat.join(' – ')}`;
      });
      return { figures: [formatLapTime(Math.round(ticks * tickMs), 0), ...figures] };
    },
  };
}
