import { isIPv4 } from 'node:net';
import ipaddr from 'ipaddr.js';

const IPV6_NETWORK_GROUPS = 4;
/** Some proxies, such as Azure's, forward `192.0.2.1:50123` or `[2001:db8::1]:50123`. */
const WITH_PORT = /^(?:([\d.]+)|\[(.+)])(?::\d+)?$/;

/** What limits are counted against. One IPv6 subscriber has a whole /64, so that counts as one. */
export function addressKey(written = ''): string {
  const ip = written.replace(WITH_PORT, '$1$2');
  if (isIPv4(ip)) return ip;
  if (!ipaddr.isValid(ip)) return 'unknown';
  const address = ipaddr.process(ip);
  if (!(address instanceof ipaddr.IPv6)) return address.toString();
  const network = address.parts.slice(0, IPV6_NETWORK_GROUPS).map((part) => part.toString(16));
  return `${network.join(':')}::/64`;
}
