package provenance

import (
	"io"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/problem"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/sidecar"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// What is signed.
type (
	// A Version is one step in the life of an object. Versions are shared, and must not be modified.
	// Its main fields are Path, Kind, Event, Size, Hash, Metadata, Parents, Time and Signer.
	// Its method DNA gives that in hex, Numbers its two version numbers, and Chain its ancestry.
	Version = record.Version
	// A Hash is a SHA-256 sum.
	Hash = record.Hash
	// An ID names an object, a tracked folder or a signer.
	ID = record.ID
	// A Scheme is a way to compute DNA. A chain keeps the one it began with.
	Scheme = record.Scheme
	// A Kind says what an object's content is.
	Kind = record.Kind
	// An Event says how a version came from its parents.
	Event = record.Event
	// PaperDNA is what a version carries under the paper's scheme.
	PaperDNA = record.PaperDNA
	// Metadata is Copyright and the paper's What, When, Where, Who, How and Why. An empty field is absent.
	Metadata = record.Metadata
	// An Audit is a signed verdict on one version.
	Audit = record.Audit
	// Marks are an audit's points.
	Marks = record.Marks
	// An AuditPart is one of an audit's four checks.
	AuditPart = record.AuditPart
)

// How versions stand to each other.
type (
	// A Numbered is a version with its two version numbers, CVersion and MVersion.
	Numbered = record.Numbered
	// A Chain is a version and all its ancestors: Versions along first parents, oldest first, and Merged.
	Chain = record.Chain
	// A Lineage says how a version A stands to a version B, by recorded parents: its Relation, and the Path.
	Lineage = record.Lineage
	// A Relation is what one version is to another.
	Relation = record.Relation
	// A Working is one step in the computation of a DNA, with its real value.
	Working = record.Working
	// A Sidecar is one version of a file with all that proves its ancestry.
	Sidecar = sidecar.Sidecar
)

// What a ledger works with.
type (
	// A Database runs bbolt transactions; a *bolt.DB is one.
	Database = history.Database
	// A FileSystem is where the tracked files are.
	FileSystem = scan.FileSystem
	// Progress says how far a call has come, in Files of TotalFiles and in Bytes.
	// Its callback is never called from two goroutines at once.
	Progress = scan.Progress
	// A KeyStore holds a few small private files outside the database.
	KeyStore = signedlog.KeyStore
	// KeyFolder is a [KeyStore] in a folder that exists.
	KeyFolder = signedlog.KeyFolder
	// A PublicKey is an Ed25519 verifier key.
	PublicKey = signedlog.PublicKey
	// A Signer is a key whose signatures are believed.
	Signer = signedlog.Signer
	// A Receipt is a signed head to keep elsewhere, by which a rollback is found.
	Receipt = signedlog.Receipt
)

// What can be wrong.
type (
	// A Problem is something that stands between a path and a pass: its Path, its Kind and a Detail.
	Problem = problem.Problem
	// A ProblemKind says what is wrong with a path.
	ProblemKind = problem.Kind
	// A BrokenError says that the ledger itself cannot be believed, so nothing is read from it or added to it.
	BrokenError = problem.BrokenError
	// A DamagedFileError says that a file beside the database is not as the ledger wrote it.
	DamagedFileError = signedlog.DamagedFileError
)

// The two schemes.
const (
	Signed = record.Signed
	Paper  = record.Paper
)

// The kinds of object.
const (
	File   = record.File
	Link   = record.Link
	Folder = record.Folder
)

// The events.
const (
	Created    = record.Created
	Edited     = record.Edited
	Renamed    = record.Renamed
	Received   = record.Received
	Removed    = record.Removed
	Duplicated = record.Duplicated
	Derived    = record.Derived
	Extracted  = record.Extracted
	Merged     = record.Merged
)

// The relations.
const (
	Same       = record.Same
	Ancestor   = record.Ancestor
	Descendant = record.Descendant
	Related    = record.Related
	Unrelated  = record.Unrelated
)

// The parts of an audit, and what each is worth.
const (
	Integrity         = record.Integrity
	Linkability       = record.Linkability
	Traceability      = record.Traceability
	Understandability = record.Understandability
	PartPoints        = record.PartPoints
)

// The kinds of problem.
const (
	Changed       = problem.Changed
	Corrupt       = problem.Corrupt
	Suspect       = problem.Suspect
	Conflict      = problem.Conflict
	Missing       = problem.Missing
	New           = problem.New
	Moved         = problem.Moved
	Behind        = problem.Behind
	Shared        = problem.Shared
	Unmounted     = problem.Unmounted
	Unreadable    = problem.Unreadable
	Forged        = problem.Forged
	UnknownSigner = problem.UnknownSigner
	RolledBack    = problem.RolledBack
)

// ListingName is the name of a folder's signed listing among its sidecars.
const ListingName = sidecar.ListingName

// ErrKeyMissing reports that versions were signed with a key that is now gone.
var ErrKeyMissing = signedlog.ErrKeyMissing

// ReadPublicKey reads a key file.
func ReadPublicKey(r io.Reader) (PublicKey, error) { return signedlog.ReadPublicKey(r) }

// ReadReceipt reads a receipt's lines. [Ledger.Verify] checks its signature.
func ReadReceipt(r io.Reader) (Receipt, error) { return signedlog.ReadReceipt(r) }

// IsDateOrSpan reports whether an audit accepts value as a When.
func IsDateOrSpan(value string) bool { return record.IsDateOrSpan(value) }
