// What this browser keeps of its player. See server/http/device-cookie.ts for why in two places.
import type { NewDevice } from '../../schema/players.ts';
import { withBase } from '../ui/address.ts';
import { type ApiCall, fetchJson } from '../ui/api.ts';
import { FOR_EVER } from '../ui/lifetime.ts';
import { remembered } from '../ui/remembered.ts';

export interface Device extends NewDevice {
  /** By this browser's clock, which may differ from the server's. */
  tokenMadeAtMs: number;
}

/** Two arcades on one site each have their own players. */
const stored = remembered(`player${withBase('')}`);

const askCookie = (call?: ApiCall) =>
  fetchJson<{ secret?: string }>('/device', FOR_EVER, call).catch(() => undefined);

export function keptDevice(): Device | undefined {
  try {
    return JSON.parse(stored.get() ?? '') as Device;
  } catch {
    return undefined;
  }
}

export function keepDevice(device: Device): void {
  stored.set(JSON.stringify(device));
  void askCookie({ method: 'PUT', body: { secret: device.secret, isSecure: isSecureContext } });
}

export async function forgetDevice(): Promise<void> {
  stored.set(undefined);
  await askCookie({ method: 'DELETE', body: { isSecure: isSecureContext } });
}

export const keptSecret = async (): Promise<string | undefined> =>
  keptDevice()?.secret ?? (await askCookie())?.secret;
