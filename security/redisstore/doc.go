// Package redisstore keeps the nonces of several servers in Redis, version 7 or
// later, or in Valkey: in one server, behind sentinels, or in a cluster. Start at
// [Open], and give the store to [security.NewGuard].
//
// The store notices when Redis may have forgotten a nonce, by a flush, a restart,
// a failover, an eviction or the move of a slot, and then refuses the requests it
// can no longer vouch for.
//
// # Why a request runs at most once
//
// A nonce always belongs to the same partition: the only one, or in a cluster one
// of 64, each in a slot of its own. A memory is a partition's time on one primary
// without a loss. Within a memory, one atomic script grants a nonce once. The
// partition's marker tells memories apart by a history that no snapshot, replica
// or migration can carry along, and holds the horizon at which this one starts.
//
// Invariant: every request that a memory grants was created before the horizon of
// every later memory. So nothing relies on replication, or on keys that move.
//
//   - On the same server, a memory grants requests dated up to MaxAhead past the
//     server's clock, and the next one's horizon is later than that.
//   - A deposed primary may go on answering, and its clock may differ from its
//     successor's. So a primary grants only requests dated up to MaxAhead + lease
//     past the time at which a quorum last confirmed it. Its successor is used only
//     after that time, and puts its horizon MaxAhead + lease + maxSkew past both its
//     own clock and that of the server which first uses it.
//   - While a slot migrates, Redis runs no script that names a key which it lacks,
//     so nothing is granted. The store follows no redirection.
//   - A script whose reply is lost is not sent again, and its claims are refused.
//
// # What voids the promise
//
// Redis's clock stepping back; SWAPDB, or deleting nonces but not their marker;
// under a plain URL, two primaries that are live at the same time; under the others,
// servers whose clocks are more than a second apart, or two sides of a network
// partition that are each made to hold a majority.
package redisstore
