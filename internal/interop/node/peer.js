// The npm peer of the Go tests. It speaks a JSON value a line: given the keys
// and a certificate, it answers with the addresses of its verifying servers;
// given a call, it signs it, sends it twice and answers with both outcomes.
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { createSigner, createVerifier, httpbis } from 'http-message-signatures';
import { importKey } from './key.js';

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const { keys, cert, key } = JSON.parse((await lines.next()).value);

const keyFor = (id) => importKey(keys.find((jwk) => jwk.kid === id));
const digest = (body) => `sha-256=:${createHash('sha256').update(body).digest('base64')}:`;

async function verify(request, response) {
  const { method, headers } = request;
  const url = `${headers[':scheme'] ?? 'http'}://${headers[':authority'] ?? headers.host}${request.url}`;
  const body = await text(request);
  const signed = await httpbis.verifyMessage({
    keyLookup: async ({ keyid }) => ({ verify: createVerifier(...keyFor(keyid)) }),
    requiredParams: ['created', 'nonce'],
    requiredFields: body ? ['content-digest'] : [],
  }, { method, url, headers });
  const whole = !body || headers['content-digest'] === digest(body);
  const framing = body && !headers['content-length'] ? 'streamed' : 'sized';
  response.end(signed && whole ? `HTTP/${request.httpVersion} ${framing} ${request.url} ${body}` : 'refused');
}

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

async function sign({ method, scheme, host, target, body, streamed, keyId, fields }) {
  const headers = body ? { 'content-type': 'text/plain', 'content-digest': digest(body) } : {};
  if (body && !streamed) {
    headers['content-length'] = String(Buffer.byteLength(body));
  }
  const signed = await httpbis.signMessage({
    key: createSigner(...keyFor(keyId), keyId),
    fields,
    params: ['keyid', 'alg', 'created', 'expires', 'nonce'],
    paramValues: { nonce: randomUUID() },
  }, { method, url: `${scheme}://${host}${target}`, headers });
  return signed.headers;
}

async function send({ method, scheme, host, target, body, address }, headers) {
  if (scheme === 'http') {
    const request = http.request(`http://${address}`, { method, path: target || '/', headers: { ...headers, host } });
    const [response] = await once(writeBody(request, body), 'response');
    return text(response);
  }
  const session = http2.connect(`https://${address}`, { ca: cert });
  const stream = session.request({ ...headers, ':method': method, ':authority': host, ':path': target || '/' });
  return text(writeBody(stream, body)).finally(() => session.close());
}

function writeBody(stream, body) {
  if (body) {
    stream.write(body.slice(0, 3));
    stream.write(body.slice(3));
  }
  return stream.end();
}

console.log(JSON.stringify({
  http: await listen(http.createServer(verify)),
  https: await listen(http2.createSecureServer({ cert, key }, verify)),
}));
for await (const line of lines) {
  const call = JSON.parse(line);
  const headers = await sign(call);
  console.log(JSON.stringify([await send(call, headers), await send(call, headers)]));
}
process.exit();
