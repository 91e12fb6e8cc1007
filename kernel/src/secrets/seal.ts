import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const NONCES_AT_ONCE = 256;

let unusedNonces = Buffer.alloc(0);

/** Drawing one costs as much as drawing many. */
function newNonce(): Buffer {
  if (unusedNonces.length === 0) unusedNonces = randomBytes(NONCE_BYTES * NONCES_AT_ONCE);
  const nonce = unusedNonces.subarray(0, NONCE_BYTES);
  unusedNonces = unusedNonces.subarray(NONCE_BYTES);
  return nonce;
}

export function newKey(): Buffer {
  return randomBytes(32);
}

/** Encrypts as `prefix`, nonce, tag, text. The result opens only with the same key and label. */
export function seal(key: Buffer, label: string, plain: Buffer, prefix: Buffer = Buffer.alloc(0)): Buffer {
  const nonce = newNonce();
  const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(label));
  const text = [cipher.update(plain), cipher.final()];
  return Buffer.concat([prefix, nonce, cipher.getAuthTag(), ...text]);
}

export function unseal(key: Buffer, label: string, sealed: Buffer): Buffer {
  const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES })
    .setAAD(Buffer.from(label))
    .setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
}
