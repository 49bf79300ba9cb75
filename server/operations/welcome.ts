import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

const EVERY_INTERFACE = ['0.0.0.0', '::'];
const LOOPBACK = /^(127\.|::1$|localhost$)/;

/** Where to point a browser. The last line is the sign that the server is up. */
export function welcomeLines(host: string, port: number): string[] {
  const urlOf = (address: string) => `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
  if (!EVERY_INTERFACE.includes(host)) {
    const hint = LOOPBACK.test(host) ? ['To open it to the network, add --host 0.0.0.0'] : [];
    return [...hint, `Play at ${urlOf(host)}`];
  }
  const onNetwork = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => `On your network: ${urlOf(address)}`);
  return [...onNetwork, `Play at ${urlOf('127.0.0.1')}`];
}
