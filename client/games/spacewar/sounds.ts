import { drone, noise, tone } from '../../audio/synth.ts';

/** A rival's are lower and softer, so that the ear can tell whose they are. */
export function shipSounds(isOwn: boolean, signal: AbortSignal) {
  const [pitch, loudness] = isOwn ? [1, 1] : [0.65, 0.55];
  const engine = drone('noise', signal);
  return {
    /** `flame` is from 0 to 1. */
    thrust: (flame: number) => engine.set((250 + 450 * flame) * pitch, 0.5 * flame * loudness),
    shot: () => tone({ hz: 1500 * pitch, toHz: 220, seconds: 0.16, gain: 0.1 * loudness }),
    explosion() {
      noise({ hz: 3000, toHz: 90, seconds: 1.4, gain: 0.9 });
      tone({ hz: 130, toHz: 30, seconds: 0.8, gain: 0.6, wave: 'sine' });
    },
  };
}
