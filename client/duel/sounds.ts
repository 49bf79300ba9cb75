import { tone } from '../audio/synth.ts';

function tune(pitchesHz: number[], noteSeconds: number): void {
  pitchesHz.forEach((hz, index) => {
    tone({ hz, seconds: 3 * noteSeconds, delaySeconds: index * noteSeconds, wave: 'triangle' });
  });
}

export const playCount = () => tone({ hz: 440, seconds: 0.2, gain: 0.15 });
export const playStart = () => tone({ hz: 880, seconds: 0.5, gain: 0.15 });
export const playPoint = (isGoodNews: boolean) => tune(isGoodNews ? [659, 988] : [330, 247], 0.1);
export const playResult = (isGoodNews: boolean) =>
  tune(isGoodNews ? [523, 659, 784, 1047] : [392, 349, 311, 262], 0.15);
