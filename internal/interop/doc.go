// Package interop tests package security against two other implementations of
// RFC 9421, yaronf/httpsign and npm's http-message-signatures. Each signs for
// the guard and verifies our client, over real connections on loopback. It also
// tests package webhook against the npm libraries of each scheme's maker.
//
// It is a module of its own so that the peers stay out of the product's. Start
// with TestPeers; each peer's file lists where that peer departs from the RFC.
// node/client.js is a complete client in another language.
package interop
