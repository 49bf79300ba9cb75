import type { Channels } from '../../rooms/colyseus/shared.ts';
import type { RedisLink } from './redis-link.ts';

type Listener = (message: unknown) => void;

/** JSON messages between processes. A channel has one listener here. */
export class RedisChannels implements Channels {
  private readonly listeners = new Map<string, Listener>();

  constructor(private readonly link: RedisLink) {
    link.subscriber.on('message', (channel: string, json: string) => {
      this.listeners.get(channel)?.(JSON.parse(json));
    });
    // ioredis would renew only what Redis had confirmed, and miss rooms opened during an outage.
    link.on('back', () => {
      const channels = [...this.listeners.keys()];
      if (channels.length > 0) void link.attempt(link.subscriber.subscribe(...channels));
    });
  }

  async subscribe(channel: string, listener: Listener): Promise<void> {
    this.listeners.set(channel, listener);
    await this.link.attempt(this.link.subscriber.subscribe(channel));
  }

  async unsubscribe(channel: string): Promise<void> {
    this.listeners.delete(channel);
    await this.link.attempt(this.link.subscriber.unsubscribe(channel));
  }

  async publish(channel: string, message: unknown): Promise<void> {
    await this.link.attempt(this.link.commands.publish(channel, JSON.stringify(message)));
  }
}
