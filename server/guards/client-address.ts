import ipaddr from 'ipaddr.js';

const IPV6_NETWORK_GROUPS = 4;

/** What limits are counted against. One IPv6 subscriber has a whole /64, so that counts as one. */
export function addressKey(ip = ''): string {
  if (!ipaddr.isValid(ip)) return 'unknown';
  const address = ipaddr.process(ip);
  if (!(address instanceof ipaddr.IPv6)) return address.toString();
  const network = address.parts.slice(0, IPV6_NETWORK_GROUPS).map((part) => part.toString(16));
  return `${network.join(':')}::/64`;
}
