const FIRST_CAPACITY_BYTES = 1024;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Appends little-endian values to a buffer that grows. */
export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(FIRST_CAPACITY_BYTES);
  private view = new DataView(this.buffer.buffer);

  u8(value: number): void {
    const at = this.claim(1);
    this.buffer[at] = value;
  }

  u16(value: number): void {
    const at = this.claim(2);
    this.view.setUint16(at, value, true);
  }

  u32(value: number): void {
    const at = this.claim(4);
    this.view.setUint32(at, value, true);
  }

  f64(value: number): void {
    const at = this.claim(8);
    this.view.setFloat64(at, value, true);
  }

  /** A whole number of up to six bytes. */
  whole(value: number, size: number): void {
    for (let rest = value, left = size; left > 0; left--, rest = Math.floor(rest / 256)) {
      this.u8(rest % 256);
    }
  }

  text(value: string): void {
    const bytes = encoder.encode(value);
    this.u16(bytes.length);
    this.bytes(bytes);
  }

  longText(value: string): void {
    const bytes = encoder.encode(value);
    this.u32(bytes.length);
    this.bytes(bytes);
  }

  bytes(bytes: Uint8Array): void {
    const at = this.claim(bytes.length);
    this.buffer.set(bytes, at);
  }

  /** A view, good until the next write. */
  written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  private claim(size: number): number {
    const at = this.length;
    this.length += size;
    if (this.length > this.buffer.length) {
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.buffer);
      this.buffer = larger;
      this.view = new DataView(larger.buffer);
    }
    return at;
  }
}

/** Reads what ByteWriter wrote, and refuses to read past the end. */
export class ByteReader {
  constructor(
    private readonly source: Uint8Array,
    public offset = 0,
  ) {}

  get remaining(): number {
    return this.source.length - this.offset;
  }

  u8(): number {
    return this.source[this.claim(1)] as number;
  }

  u16(): number {
    return this.whole(2);
  }

  u32(): number {
    return this.whole(4);
  }

  f64(): number {
    const { buffer, byteOffset } = this.bytes(8);
    return new DataView(buffer).getFloat64(byteOffset, true);
  }

  whole(size: number): number {
    let value = 0;
    for (let scale = 1, left = size; left > 0; left--, scale *= 256) value += this.u8() * scale;
    return value;
  }

  longText(): string {
    return decoder.decode(this.bytes(this.u32()));
  }

  text(): string {
    return decoder.decode(this.bytes(this.u16()));
  }

  bytes(size: number): Uint8Array {
    return this.source.subarray(this.claim(size), this.offset);
  }

  private claim(size: number): number {
    if (size > this.remaining) throw new RangeError('a value runs past its end');
    this.offset += size;
    return this.offset - size;
  }
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** CRC-32 as in zlib, which a browser does not offer. */
export function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (let at = 0; at < bytes.length; at++) {
    crc = (CRC_TABLE[(crc ^ (bytes[at] ?? 0)) & 0xff] ?? 0) ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}
