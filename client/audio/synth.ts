import { onAbort } from '../ui/lifetime.ts';
import { type AudioOutput, audioOutput } from './output.ts';

export interface Sound {
  /** A tone's pitch, or the frequency above which noise is cut. */
  hz: number;
  /** Slides there over the sound's length. */
  toHz?: number;
  seconds: number;
  /** From 0 to 1. */
  gain?: number;
  delaySeconds?: number;
}

export type Wave = 'sine' | 'square' | 'sawtooth' | 'triangle' | 'noise';

/** A sound that goes on, such as an engine. */
export interface Drone {
  /** Glides to that pitch and gain. Call it as often as you like. */
  set(hz: number, gain: number): void;
}

const DEFAULT_GAIN = 0.25;
const ATTACK_SECONDS = 0.005;
const GLIDE_SECONDS = 0.05;
const INAUDIBLE = 0.0001;

let noiseSamples: AudioBuffer | undefined;

function noiseSource(context: AudioContext) {
  if (!noiseSamples) {
    noiseSamples = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = Float32Array.from({ length: context.sampleRate }, () => Math.random() * 2 - 1);
    noiseSamples.copyToChannel(samples, 0);
  }
  return new AudioBufferSourceNode(context, { buffer: noiseSamples, loop: true });
}

/** A silent source, through a low-pass filter, to the output. */
function voice({ context, master }: AudioOutput, wave: Wave, cutoffHz = 8000) {
  const source =
    wave === 'noise' ? noiseSource(context) : new OscillatorNode(context, { type: wave });
  const filter = new BiquadFilterNode(context, { frequency: cutoffHz });
  const amplifier = new GainNode(context, { gain: 0 });
  source.connect(filter).connect(amplifier).connect(master);
  source.onended = () => amplifier.disconnect();
  const { frequency } = source instanceof OscillatorNode ? source : filter;
  return { source, frequency, level: amplifier.gain };
}

/** One note that dies away. */
export function tone(sound: Sound & { wave?: Wave }): void {
  const output = audioOutput();
  if (!output) return;
  const { hz, toHz = hz, seconds, gain = DEFAULT_GAIN, delaySeconds = 0, wave = 'square' } = sound;
  const start = output.context.currentTime + delaySeconds;
  const end = start + seconds;
  const { source, frequency, level } = voice(output, wave);
  frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(toHz, end);
  level
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(gain, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(INAUDIBLE, end);
  source.start(start);
  source.stop(end);
}

/** A burst of noise that dies away. */
export function noise(sound: Sound): void {
  tone({ ...sound, wave: 'noise' });
}

/** Silent until its first `set` after audio is unlocked. It ends when the signal aborts. */
export function drone(wave: Wave, signal: AbortSignal, cutoffHz?: number): Drone {
  let playing: ReturnType<typeof voice> | undefined;
  onAbort(signal, () => playing?.source.stop());
  return {
    set(hz, gain) {
      const output = audioOutput();
      if (!output || signal.aborted) return;
      if (!playing) {
        playing = voice(output, wave, cutoffHz);
        playing.frequency.value = hz;
        playing.source.start();
      }
      playing.frequency.setTargetAtTime(hz, output.context.currentTime, GLIDE_SECONDS);
      playing.level.setTargetAtTime(gain, output.context.currentTime, GLIDE_SECONDS);
    },
  };
}
