// Write a zip file with no compression. It is done here, and not in Python, so that work can
// be rescued while Python is stuck in a loop.

const VERSION = 20;
const UTF8_NAMES = 0x800;

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return ~crc;
}

const u16 = (number) => [number & 255, (number >>> 8) & 255];
const u32 = (number) => [...u16(number), ...u16(number >>> 16)];
const record = (...fields) => Uint8Array.from(fields.flat());

// files: [[name, Uint8Array], ...]
export function zip(files) {
  const now = new Date();
  const time = u16((now.getHours() << 11) | (now.getMinutes() << 5));
  const date = u16(((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate());
  const body = [];
  const index = [];
  let offset = 0;
  for (const [path, data] of files) {
    const name = [...new TextEncoder().encode(path)];
    const sizes = [u32(data.length), u32(data.length), u16(name.length), u16(0)].flat();
    const facts = [
      u16(VERSION),
      u16(UTF8_NAMES),
      u16(0),
      time,
      date,
      u32(crc32(data)),
      sizes,
    ].flat();
    const header = record(u32(0x04034b50), facts, name);
    body.push(header, data);
    index.push(record(u32(0x02014b50), u16(VERSION), facts, Array(10).fill(0), u32(offset), name));
    offset += header.length + data.length;
  }
  const count = u16(files.length);
  const size = new Blob(index).size;
  const end = record(u32(0x06054b50), u32(0), count, count, u32(size), u32(offset), u16(0));
  return new Blob([...body, ...index, end], { type: "application/zip" });
}
