package dnacmd

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/prov"
)

// A Format is a kind of file that dna export writes.
type Format string

// The formats.
const (
	FormatSidecar Format = "sidecar"
	FormatBag     Format = "bag"
	FormatSums    Format = "sha256sum"
	FormatProv    Format = "prov"
	FormatReceipt Format = "receipt"
)

// Export is dna export.
type Export struct {
	Path   string `arg:"" path:"name" help:"A recorded file or folder."`
	Format Format `required:"" enum:"sidecar,bag,sha256sum,prov,receipt" placeholder:"sidecar|bag|sha256sum|prov|receipt" help:"A sidecar proves a file's ancestry to a partner, a bag is a signed BagIt copy of a folder, sha256sum lists the signed hashes, prov is W3C PROV-JSON, and a receipt exposes a later rollback."`
	Out    string `required:"" placeholder:"PATH" path:"out" help:"The file to write. For a folder's sidecars or its bag, the folder to write."`
	Force  bool   `help:"Replace the file if it exists."`
}

// Exported is the result of dna export.
type Exported struct {
	Format    Format `json:"format"`
	Out       string `json:"out"`
	Files     int    `json:"files,omitempty"`    // listed, bagged, or given a sidecar
	Versions  int    `json:"versions,omitempty"` // in a PROV document
	Links     int    `json:"links_left_out,omitempty"`
	Listing   string `json:"listing,omitempty"`    // the file that holds a folder's signed listing
	NoListing string `json:"no_listing,omitempty"` // why a folder's sidecars have none
	*Bagged

	Scope Scope `json:"-"`
}

// Title implements [action.Action].
func (e *Export) Title() string { return "An export of " + subject(e.Path) }

// Run implements [action.Of].
func (e *Export) Run(ctx context.Context, env *action.Env) (*Exported, error) {
	if !slices.Contains([]Format{FormatSidecar, FormatBag, FormatSums, FormatProv, FormatReceipt}, e.Format) {
		return nil, fmt.Errorf("%q is not a format; the formats are sidecar, bag, sha256sum, prov and receipt",
			e.Format)
	}
	ledger := OpenLedger(env, e.Path)
	done := &Exported{Format: e.Format, Out: e.Out, Scope: scopeOf(env, e.Path)}
	var err error
	switch e.Format {
	case FormatSidecar:
		err = e.sidecars(ctx, env, ledger, done)
	case FormatBag:
		err = e.bag(ctx, env, ledger, done)
	default:
		err = saveOutput(env, e.Out, e.Force, func(w io.Writer) error { return e.write(ctx, ledger, w, done) })
	}
	if err != nil {
		return nil, err
	}
	return done, nil
}

// write writes a format that is one file whatever the path, and counts into done.
func (e *Export) write(ctx context.Context, ledger *provenance.Ledger, w io.Writer, done *Exported) (err error) {
	switch e.Format {
	case FormatSums:
		done.Files, done.Links, err = ledger.WriteSums(ctx, w, e.Path)
	case FormatProv:
		done.Versions, err = e.writeProv(ctx, ledger, w)
	default:
		var receipt provenance.Receipt
		if receipt, err = ledger.Receipt(ctx, e.Path); err == nil {
			_, err = io.WriteString(w, receipt.String())
		}
	}
	return err
}

func (e *Export) writeProv(ctx context.Context, ledger *provenance.Ledger, w io.Writer) (versions int, err error) {
	latest, err := ledger.Latest(ctx, e.Path)
	if err != nil {
		return 0, err
	}
	if len(latest) == 0 {
		return 0, fmt.Errorf("%s: %w", e.Path, provenance.ErrNotRecorded)
	}
	return prov.Write(ctx, w, latest)
}

// View implements [action.Result].
func (e *Exported) View() view.View {
	if e.Bagged != nil {
		return e.bagView()
	}
	var what, note string
	var remedies []view.Remedy
	switch e.Format {
	case FormatSidecar:
		what, note = view.Count(e.Files, "sidecar"), "A partner needs the file, its sidecar, and your public key."
		remedies = []view.Remedy{shareKey()}
		if e.Listing != "" {
			what += " and the folder's signed listing"
		}
	case FormatSums:
		what, note = "the signed hashes of "+view.Count(e.Files, "file"),
			"Check it with sha256sum -c, run in the files' folder."
	case FormatProv:
		what = view.Count(e.Versions, "version") + " as PROV-JSON"
		note = "It describes the history and bears no signature; a sidecar proves it."
	case FormatReceipt:
		what, note = "a receipt for all records so far", "Keep it away from the workspace."
		remedies = []view.Remedy{{
			Goal: "expose a rollback", Flag: "give it to dna verify --receipt",
			Control: "verify against it on the Check page",
		}}
	}
	v := view.View{
		Sentence: "Wrote " + what + " to " + e.Out + ".", Basis: []string{"from the ledger alone", "no file read"},
		Notes: []string{note}, Remedies: remedies,
	}
	if e.NoListing != "" {
		v.Verdict = view.Open
		v.Sentence += " They have no signed listing."
		v.Notes = append(v.Notes, "A partner cannot check that the delivery is complete: "+e.NoListing+".")
	}
	if e.Links > 0 {
		v.Notes = append(v.Notes, "Left out "+view.Count(e.Links, "symbolic link")+".")
	}
	return v
}

func shareKey() view.Remedy {
	return view.Remedy{
		Goal: "write that key", Flag: "run dna key --out FILE", Control: "press Share my key… on the Keys page",
	}
}
