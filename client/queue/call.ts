// Calls a player whose match is found, wherever they are looking.
import { wakeAudio } from '../audio/output.ts';
import { tone } from '../audio/synth.ts';
import { every, onAbort } from '../ui/lifetime.ts';
import { t } from './strings.ts';

const CHIME_HZ = [660, 880, 1320];
const NOTE_SECONDS = 0.14;
const BLINK_MS = 1000;

export async function chime(): Promise<void> {
  await wakeAudio();
  CHIME_HZ.forEach((hz, index) => {
    tone({ hz, seconds: 3 * NOTE_SECONDS, delaySeconds: index * NOTE_SECONDS, wave: 'triangle' });
  });
}

/** A page on plain HTTP has none, and nor have some phones. */
export const notificationPermission = () =>
  'Notification' in window ? Notification.permission : 'denied';

/** For a hidden tab, until the signal aborts: its title, and a notification if that is allowed. */
export function callFromAfar(gameTitle: string, signal: AbortSignal): void {
  const { title } = document;
  let blinks = 0;
  const blink = () => (document.title = `${blinks++ % 2 === 0 ? '🔔' : '▶'} ${t.found}`);
  blink();
  every(BLINK_MS, signal, blink);
  onAbort(signal, () => (document.title = title));
  if (notificationPermission() !== 'granted') return;
  try {
    const notification = new Notification(t.found, { body: gameTitle });
    notification.onclick = () => window.focus();
    onAbort(signal, () => notification.close());
  } catch {
    // Android allows them only from a service worker. The title and the sound remain.
  }
}
