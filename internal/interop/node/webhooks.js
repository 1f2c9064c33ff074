// Signs and verifies webhooks with their makers' libraries. Each line of input is a
// call, and gets a line of output: the headers, or whether the request was accepted.
import { createInterface } from 'node:readline';
import * as octokit from '@octokit/webhooks-methods';
import '@shopify/shopify-api/adapters/web-api';
import { ApiVersion, LogSeverity, shopifyApi } from '@shopify/shopify-api';
import { createSHA256HMAC } from '@shopify/shopify-api/runtime';
import slack from '@slack/bolt/dist/receivers/verify-request.js';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { webcrypto } from 'node:crypto';

globalThis.crypto ??= webcrypto; // Debian 12's Node 18 has none, and Shopify's library needs it

// verify returns false or throws to refuse. Slack's library cannot sign.
const makers = {
  stripe: {
    sign: ({ secret, body }) => ({
      'stripe-signature': Stripe.webhooks.generateTestHeaderString({ payload: body, secret }),
    }),
    verify: ({ secret, body, headers }) =>
      Stripe.webhooks.signature.verifyHeader(body, headers['stripe-signature'], secret, Stripe.webhooks.DEFAULT_TOLERANCE),
  },
  slack: {
    verify: ({ secret, body, headers }) => slack.isValidSlackRequest({
      signingSecret: secret,
      body,
      headers: { ...headers, 'x-slack-request-timestamp': Number(headers['x-slack-request-timestamp']) },
    }),
  },
  'standard-webhooks': {
    sign: ({ secret, body, now }) => ({
      'webhook-id': 'msg_1',
      'webhook-timestamp': String(Math.floor(now / 1000)),
      'webhook-signature': new Webhook(secret).sign('msg_1', new Date(now), body),
    }),
    verify: ({ secret, body, headers }) => new Webhook(secret).verify(body, headers, { jsonParse: false }),
  },
  github: {
    sign: async ({ secret, body }) => ({
      'x-github-delivery': '1',
      'x-hub-signature-256': await octokit.sign(secret, body),
    }),
    verify: ({ secret, body, headers }) => octokit.verify(secret, body, headers['x-hub-signature-256']),
  },
  shopify: {
    sign: async ({ secret, body }) => ({
      'x-shopify-webhook-id': '1',
      'x-shopify-hmac-sha256': await createSHA256HMAC(secret, body),
    }),
    verify: async ({ secret, body, headers }) => {
      const { webhooks } = shopifyApi({
        apiKey: 'app', apiSecretKey: secret, hostName: 'shop.example', isEmbeddedApp: false,
        apiVersion: Object.values(ApiVersion)[0], logger: { level: LogSeverity.Error },
      });
      const rawRequest = new Request('https://shop.example/hooks', {
        headers: { 'x-shopify-topic': 'orders/paid', 'x-shopify-shop-domain': 'shop.example', 'x-shopify-api-version': '1', ...headers },
      });
      return (await webhooks.validate({ rawBody: body, rawRequest })).valid;
    },
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const call = JSON.parse(line);
  Date.now = () => call.now; // the libraries' only clock
  const maker = makers[call.scheme];
  const answer = call.headers
    ? await (async () => maker.verify(call))().then((result) => result !== false, () => false)
    : await maker.sign(call);
  console.log(JSON.stringify(answer));
}
