import type { Unsubscribe } from './session.ts';

/** Listeners for one kind of event. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  readonly on = (listener: (value: Value) => void): Unsubscribe => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  emit(value: Value): void {
    for (const listener of [...this.listeners]) listener(value);
  }
}
