// Package security makes sure that an HTTP request signed once runs at most
// once.
//
// A [Guard] is net/http middleware that makes three checks, in this order:
//
//   - time: the request was created within the window;
//   - proof: its signature (RFC 9421) and digest (RFC 9530) match;
//   - new: its nonce has not been claimed from the [NonceStore].
//
// Start with [NewGuard] on the server and [Transport] on the client; both take
// keys from a [KeySet]. A single server keeps its nonces in a [MemoryStore].
// Servers that share an authority must share a store: see package redisstore.
//
// # What a client must sign
//
// A signature covers @method; @target-uri, or else @authority, @path and, if
// there is a query, @query; content-digest, if there is a body; and each of
// Content-Type, Content-Encoding and the method-override headers that is
// present. It has the parameters created, keyid and nonce. Its label, the order
// of its components, further components and expires are the client's choice.
package security
