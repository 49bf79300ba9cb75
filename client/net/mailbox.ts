import type { Unsubscribe } from './session.ts';
import { Signal } from './signal.ts';

/** Messages by type. A game's code loads after its room is entered, so early ones wait for it. */
export class Mailbox {
  private readonly signals = new Map<string, Signal<unknown>>();
  /** The last of each type that has never had a listener. */
  private readonly unheard = new Map<string, unknown>();

  deliver(type: string, message: unknown): void {
    const signal = this.signals.get(type);
    if (signal) signal.emit(message);
    else this.unheard.set(type, message);
  }

  on(type: string, listener: (message: unknown) => void): Unsubscribe {
    const signal = this.signals.get(type) ?? new Signal<unknown>();
    this.signals.set(type, signal);
    const message = this.unheard.get(type);
    if (this.unheard.delete(type)) queueMicrotask(() => signal.emit(message));
    return signal.on(listener);
  }
}
