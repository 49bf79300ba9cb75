import { itemAt } from '../../../engine/item-at.ts';
import { SIDES } from '../../../games/spacewar/constants.ts';
import { bySide, type Match } from '../../../games/spacewar/match.ts';
import { type ReplayLook, worldAt } from '../../replay/look.ts';
import { duelCaption, namesIn, replayScore } from '../../duel/replay.ts';
import { lookOf } from './looks.ts';
import { SHIP_BODIES } from './model/bodies.ts';
import { openSpacewarView } from './view.ts';

export const look: ReplayLook<Match> = {
  draw(context) {
    const view = openSpacewarView(context);
    if (!view) return false;
    const showScore = replayScore(view.hud, SIDES.map(lookOf));
    view.onFrame(() => {
      const frame = context.nextFrame();
      const match = worldAt(frame, SHIP_BODIES);
      showScore(
        frame,
        SIDES.map((side) => match.ships[side].score),
      );
      return {
        match,
        roundTick: match.tick - 1 + frame.share,
        isMoving: frame.isPlaying,
        names: bySide((side) => itemAt(namesIn(frame), SIDES.indexOf(side))),
      };
    });
    return true;
  },
  caption: duelCaption,
};
