import { ByteWriter, crc32 } from '../../../engine/replay/internals.ts';

export function fingerprintOf(numbers: number[]): number {
  const shape = new ByteWriter();
  for (const value of numbers) shape.f64(value);
  return crc32(shape.written());
}
