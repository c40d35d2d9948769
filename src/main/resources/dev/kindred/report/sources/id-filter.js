// Reads the Bloom filter that IdFilter.java writes.

/** Returns false only for an id that is certainly not in the result. */
export function mightContain({ bits, probes }, id) {
  const bytes = atob(bits);
  const utf8 = new TextEncoder().encode(id);
  return Array.from({ length: probes }).every((_, probe) => {
    const hash = utf8.reduce(
      (sum, byte) => {
        const mixed = Math.imul(sum ^ byte, 0x9e3779b1);
        return mixed ^ (mixed >>> 15);
      },
      Math.imul(probe + 1, 0x85ebca6b),
    );
    const bit = (hash >>> 0) % (8 * bytes.length);
    return bytes.charCodeAt(bit >>> 3) & (1 << (bit & 7));
  });
}
