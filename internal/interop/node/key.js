import { createPrivateKey } from 'node:crypto';

// importKey returns the secret of a JSON Web Key, and its algorithm's name in RFC 9421.
export function importKey(jwk) {
  if (jwk.kty === 'oct') {
    return [Buffer.from(jwk.k, 'base64url'), 'hmac-sha256'];
  }
  return [createPrivateKey({ key: jwk, format: 'jwk' }), jwk.kty === 'EC' ? 'ecdsa-p256-sha256' : 'ed25519'];
}
