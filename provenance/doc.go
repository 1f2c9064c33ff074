// Package provenance keeps the DNA of files and folders: for each one a chain
// of versions that says what kind of change each step was, where the object
// came from and who vouches for it. It never changes a tracked file and keeps
// no copy of one.
//
// Start at [Open], then [Ledger.Record], [Ledger.Verify] and [Ledger.Log]. Inside,
// most calls take the same steps: replay the log into a history, survey the disk
// against that, read the files, and commit what is new in batches.
//
// # The log is the only truth
//
// Every fact is a leaf of an append-only Merkle log, one log for each signing
// key, and every batch of leaves ends with a signed head. Which version of a
// file is the latest, and where that file is, follow from replaying the leaves.
// What is stored unsigned (file times, holds and line fingerprints) only helps to
// tell an edit from damage and to work out digits; it cannot make a file pass.
//
// A leaf is lines of "name value" in a fixed order, under a tag that gives its
// type. A reader refuses a tag, line or word that it does not know, so adding
// one never changes the meaning of a leaf that is already signed.
//
//	trustbench log 1      opens a log: its key, and where the log before it ended
//	trustbench folder 1   says where a tracked folder is
//	trustbench version 1  one step of one object; see [Version.Record]
//	trustbench audit 1    a verdict on one version; see [Audit.Record]
//	trustbench attach 1   says that a folder has moved, with all that is tracked in it
//	trustbench foreign 1  an imported version, with the proof from its signer's log
//
// Versions name their tracked folder by an id and their parents by the SHA-256
// of the parent's record. A record therefore holds no absolute path and no
// position in a log, and means the same on any machine.
package provenance
