// Reads addresses and ranges for a report's search. The browser's URL parser knows their spellings.

/** IPv4 is numbered as it is when mapped into IPv6, so both of its spellings are equal. */
const MAPPED_IPV4 = 0xffffn << 32n;

/** A number, IPv4 with dots, or IPv6 with colons; and then perhaps a prefix length. */
const ADDRESS_OR_RANGE = /^(\d+|0x\w+|(?:\d+\.){3}[\d:]+|[^/@]*:[^/@]*:[^/@]*)(?:\/(\d{1,3}))?$/;

const fromDigits = (digits, bits) =>
  digits.reduce((value, digit) => (value << bits) | BigInt(digit), 0n);

function hostOf(text) {
  const unzoned = text.replace(/%[^\]]*/, "");
  const isBareIpv6 = /^[^[]*:.*:/.test(unzoned);
  // A URL would read a leading zero as octal, which no log means.
  const url = `http://${isBareIpv6 ? `[${unzoned}]` : unzoned.replace(/\b0+(?=\d)/g, "")}`;
  return URL.canParse(url) ? new URL(url).hostname : "";
}

/** Returns {first, last} for an address or a CIDR range, and otherwise nothing. */
export function parseRange(text) {
  const unsigned = text.replace(/^-\d{8,10}$/, (signed) => signed >>> 0);
  const [, written, prefix] = unsigned.match(ADDRESS_OR_RANGE) ?? [];
  const host = written ? hostOf(written) : "";
  let value;
  if (host.startsWith("[")) {
    const [head, tail = []] = host
      .slice(1, -1)
      .split("::")
      .map((part) => part.split(":").filter(Boolean));
    const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
    value = fromDigits(
      groups.map((group) => `0x${group}`),
      16n,
    );
  } else if (/^[\d.]+$/.test(host)) {
    value = MAPPED_IPV4 | fromDigits(host.split("."), 8n);
  }
  const hostBits = prefix === undefined ? 0 : (host.startsWith("[") ? 128 : 32) - prefix;
  if (value === undefined || hostBits < 0) return undefined;
  const hostMask = (1n << BigInt(hostBits)) - 1n;
  return { first: value & ~hostMask, last: value | hostMask };
}

export const overlaps = (a, b) => a.first <= b.last && b.first <= a.last;
