import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

const EVERY_INTERFACE = ['0.0.0.0', '::'];
const LOOPBACK = /^(127\.|::1$|localhost$)/;

interface Address {
  host: string;
  port: number;
  basePath: string;
}

export function localUrl({ host, port, basePath }: Address): string {
  const name = EVERY_INTERFACE.includes(host) ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host;
  return `http://${name}:${port}${basePath}`;
}

/** Where to point a browser. The last line is the sign that the server is up. */
export function welcomeLines(address: Address): string[] {
  const last = `Play at ${localUrl(address)}`;
  if (LOOPBACK.test(address.host)) return ['To open it to the network, add --host 0.0.0.0', last];
  if (!EVERY_INTERFACE.includes(address.host)) return [last];
  const onNetwork = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address: host }) => `On your network: ${localUrl({ ...address, host })}`);
  return [...onNetwork, last];
}
