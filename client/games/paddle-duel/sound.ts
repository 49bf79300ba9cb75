import type { Ball } from '../../../games/paddle-duel/ball.ts';
import { noise, tone } from '../../audio/synth.ts';
import type { Moment } from './moments.ts';

export function playMoment({ kind }: Moment, ball: Ball): void {
  switch (kind) {
    case 'return':
      // The pitch climbs with the rally.
      return tone({ hz: 330 + 30 * Math.abs(ball.vx), seconds: 0.14 });
    case 'bounce':
      return tone({ hz: 220, seconds: 0.1, wave: 'triangle', gain: 0.4 });
    case 'serve':
      return tone({ hz: 440, toHz: 660, seconds: 0.1, wave: 'triangle' });
    case 'miss':
      return noise({ hz: 1800, toHz: 120, seconds: 0.5 });
  }
}
