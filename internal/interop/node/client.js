// Moves 10 from checking to savings in a running `trustbench serve`.
// Usage: node client.js URL KEYS.json KEY-ID
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSigner, httpbis } from 'http-message-signatures';
import { importKey } from './key.js';

const [server, keysFile, keyId] = process.argv.slice(2);
const jwk = JSON.parse(readFileSync(keysFile)).keys.find((key) => key.kid === keyId);
const body = JSON.stringify({ from: 'checking', to: 'savings', amount: 10 });

// The server's clock decides what is fresh, so date the request by it.
const { time } = await (await fetch(new URL('/.trustbench/time', server))).json();

const { url, method, headers } = await httpbis.signMessage({
  key: createSigner(...importKey(jwk), keyId),
  fields: ['@method', '@authority', '@path', '@query', 'content-type', 'content-digest'],
  params: ['created', 'keyid', 'nonce'],
  paramValues: { created: new Date(time), nonce: randomUUID() },
}, {
  method: 'POST',
  url: new URL('/transfer', server),
  headers: {
    'content-type': 'application/json',
    'content-digest': `sha-256=:${createHash('sha256').update(body).digest('base64')}:`,
  },
});

// Following a redirect would hand the signature to another host.
const response = await fetch(url, { method, headers, body, redirect: 'error' });
console.log(response.status, await response.text());
process.exitCode = response.ok ? 0 : 1;
