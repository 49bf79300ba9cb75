import { remembered } from '../ui/remembered.ts';

export interface AudioOutput {
  context: AudioContext;
  /** Connect sounds here: it applies the volume and mute. */
  master: GainNode;
}

const DEFAULT_VOLUME = 0.6;

const storedVolume = remembered('volume');
const storedMute = remembered('muted');
let output: AudioOutput | undefined;

/** Undefined until the player's first gesture, and while the tab is hidden. */
export function audioOutput(): AudioOutput | undefined {
  return output?.context.state === 'running' ? output : undefined;
}

/** From 0 to 1. */
export function volume(): number {
  const stored = Number(storedVolume.get());
  return stored >= 0 && stored <= 1 ? stored : DEFAULT_VOLUME;
}

export function isMuted(): boolean {
  return storedMute.get() === 'true';
}

function applyVolume() {
  // Squared, because loudness is heard on a logarithmic scale.
  if (output) output.master.gain.value = isMuted() ? 0 : volume() ** 2;
}

export function setVolume(level: number): void {
  storedVolume.set(String(level));
  applyVolume();
}

export function setMuted(muted: boolean): void {
  storedMute.set(String(muted));
  applyVolume();
}

function unlock() {
  if (!output) {
    const context = new AudioContext();
    output = { context, master: new GainNode(context) };
    output.master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    applyVolume();
  }
  if (output.context.state !== 'running') void output.context.resume();
}

/** Lets a hidden tab be heard, if the player has made their first gesture. */
export async function wakeAudio(): Promise<void> {
  await output?.context.resume();
}

export function unlockAudioOnGesture(): void {
  for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, unlock, true);
  document.addEventListener('visibilitychange', () => {
    void (document.hidden ? output?.context.suspend() : output?.context.resume());
  });
}
