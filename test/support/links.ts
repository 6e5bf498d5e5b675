import { concatBytes } from '@noble/hashes/utils.js';
import { base64urlnopad } from '@scure/base';
import { withChecksum } from '../../src/share/checksum';
import { pack } from '../../src/share/packing';

/** A link with a right checksum around any content. */
export const linkOf = (content, version = 1) => base64urlnopad.encode(withChecksum(concatBytes(Uint8Array.of(version), pack(content))));

/** A zip whose first member claims to unpack to this many bytes. */
export function claiming(zip, size) {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02', bytes.readUInt32LE(bytes.length - 6), 'latin1') + 24);
  return bytes;
}
