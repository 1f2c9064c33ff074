// Package provenance keeps the DNA of files and folders: for each one a chain
// of versions that says what kind of change each step was, where the object
// came from and who vouches for it.
//
// Start at [Open], then [Ledger.Record], [Ledger.Verify] and [Ledger.Log]. Inside,
// most calls take the same steps: load the history of their paths, survey the disk
// against that, read the files, and commit what is new in batches.
//
// # The log is the only truth
//
// Every fact is a leaf of an append-only Merkle log, one log for each signing
// key, and every batch of leaves ends with a signed head. Which version of a
// file is the latest, and where that file is, follow from replaying the leaves.
// An index says which leaves a call needs. What else is stored unsigned (file times and line
// fingerprints) only helps to tell an edit from damage and to work out digits; it cannot make a file pass.
package provenance
