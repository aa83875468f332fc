import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** 64 bits of SHA-256, in hex. */
export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 16);
}

/** The whole SHA-256, in hex. */
export async function hashFile(file: Blob): Promise<string> {
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer())));
}

export function randomId(length: number = 6): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => (n % 36).toString(36)).join('');
}

/** A file name that sorts by time and that no other device will choose. */
export function timeOrderedId(at: Date): string {
  return `${at.toISOString().replace(/[-:.]/g, '')}-${randomId(8)}`;
}
