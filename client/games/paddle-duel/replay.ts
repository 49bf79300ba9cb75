import { type Match, SIDES } from '../../../games/paddle-duel/match.ts';
import { type ReplayLook, worldAt } from '../../replay/look.ts';
import { duelCaption, replayScore } from '../../duel/replay.ts';
import { PADDLE_BODIES } from './model/bodies.ts';
import { openPaddleView, SIDE_LOOKS } from './view.ts';

export const look: ReplayLook<Match> = {
  draw(context) {
    const view = openPaddleView(context);
    if (!view) return false;
    const showScore = replayScore(view.hud, SIDE_LOOKS);
    view.onFrame(() => {
      const frame = context.nextFrame();
      const match = worldAt(frame, PADDLE_BODIES);
      showScore(
        frame,
        SIDES.map((side) => match[side].score),
      );
      return { match };
    });
    return true;
  },
  caption: duelCaption,
};
