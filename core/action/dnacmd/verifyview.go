package dnacmd

import (
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
)

// View implements [action.Result].
func (v *Verified) View() view.View {
	var notes []string
	basis := []string{v.Basis.words()}
	if v.Intact > 0 {
		basis = append(basis, view.Count(v.Intact, "file")+" matched in every byte", humanize.IBytes(uint64(v.Bytes)))
		notes = append(notes, "Read "+humanize.IBytes(uint64(v.Bytes))+" that match"+v.Basis.shown())
	}
	if v.Basis == ByReceipt && v.Intact+v.Recent > 0 {
		notes = append(notes, "The log still holds every record that the receipt covers.")
	}
	if v.Consistent > 0 {
		notes = append(notes, "Anyone can compute the paper's DNA, so a consistent chain may still be forged.")
	}
	if len(v.Checks) > 0 && !v.Signed {
		notes = append(notes, "This pass was not signed: the key is not at hand, or the workspace cannot be written.")
	}
	tables, appendix := v.fixityTables()
	return view.View{
		Verdict:  v.verdict(),
		Sentence: v.sentence() + goodCopyClause(v.Problems),
		Basis:    basis,
		Failed:   !v.OK,
		Notes:    append(notes, leftOut(v.Ignored, v.Skipped)...),
		Remedies: repairRemedies(v.Problems),
		Tables:   tables,
		Appendix: appendix,
	}
}

// verdict is good only if every file was read, and stands on more than the paper's DNA.
func (v *Verified) verdict() view.Verdict {
	unanswered := v.Consistent+v.Recent+v.DeadLinks+v.Skipped+len(v.UnknownManifests) > 0 || v.Unlisted ||
		v.UncheckedPGP
	if unanswered || v.Intact == 0 && !v.EmptyBag {
		return worst(view.Open, v.Problems)
	}
	return worst(view.Good, v.Problems)
}

func (b Basis) words() string {
	switch b {
	case ByReceipt:
		return "against the ledger and a receipt"
	case BySidecar:
		return "against sidecars"
	case ByList:
		return "against a partner's list, with no signature checked"
	case BySignedBag:
		return "against a bag's manifests and signatures"
	default:
		return "against the ledger"
	}
}

// shown ends a sentence with what a pass on this basis shows.
func (b Basis) shown() string {
	switch b {
	case ByList:
		return " the list, which does not show who made either."
	case BySignedBag:
		return " the bag. Its signatures show the files' ancestry, not that these versions are the latest."
	case BySidecar:
		return ". A sidecar shows a file's ancestry, not that this version is the latest."
	default:
		return ", and checked every record back to its root."
	}
}

// sentence gives the tally, and then what it does not cover.
func (v *Verified) sentence() string {
	clauses := []string{v.tally()}
	if v.Links > 0 {
		clauses = append(clauses, v.linksClause())
	}
	if v.Skipped > 0 {
		clauses = append(clauses, view.Count(v.Skipped, "name")+" skipped")
	}
	if v.Unlisted {
		clauses = append(clauses, "completeness was not checked, since the sidecars have no signed listing")
	}
	if v.SignedBy != "" && v.OK {
		clauses = append(clauses, "the bag is signed by "+v.SignedBy)
	}
	if v.UnsignedBag && v.OK {
		clauses = append(clauses, "the bag is not signed, so anyone could have rewritten it")
	}
	if v.UncheckedPGP {
		clauses = append(clauses, "the list's PGP signature was not checked")
	}
	for _, name := range v.UnknownManifests {
		clauses = append(clauses, name+" is of an unknown algorithm and was not checked")
	}
	return strings.Join(clauses, "; ") + "."
}

func (v *Verified) linksClause() string {
	switch {
	case v.Links == 1 && v.DeadLinks == 1:
		return "1 is a link, which leads nowhere"
	case v.Links == 1:
		return "1 is a link, which was not followed"
	case v.DeadLinks == 0:
		return view.Figure(v.Links) + " are links, which were not followed"
	case v.DeadLinks == 1:
		return view.Figure(v.Links) + " are links, and 1 of those leads nowhere"
	}
	return view.Figure(v.Links) + " are links, and " + view.Figure(v.DeadLinks) + " of those lead nowhere"
}

func (v *Verified) tally() string {
	signed := v.Intact - v.Consistent
	passed := filesAre(signed) + " intact"
	switch {
	case v.All && len(v.Checks)+len(v.Problems) == 0:
		return "Nothing is tracked, so nothing was checked"
	case v.EmptyBag && len(v.Problems) == 0:
		return "The bag is valid, and holds no file"
	case v.Intact == 0 && v.Recent > 0 && len(v.Problems) == 0:
		passed = "No file was due for a check"
	case v.Intact == 0:
		passed = "no file passed"
	case v.UnsignedBag:
		passed = filesMatch(v.Intact) + " the bag's manifests"
	case v.Basis == ByList:
		passed = filesMatch(v.Intact) + " the list"
	case signed == 0:
		passed = filesAre(v.Consistent) + " consistent with the paper's DNA"
	case v.Consistent > 0:
		passed += " and " + view.Figure(v.Consistent) + " consistent with the paper's DNA"
	}
	if v.Recent > 0 {
		passed += "; " + view.Count(v.Recent, "file") + " checked recently and not read again"
	}
	switch {
	case len(v.Problems) > 0:
		return summarise(v.Problems) + "; " + passed
	case v.Consistent == 0 && v.Recent == 0 && v.DeadLinks == 0 && !v.Unlisted && signed > 1:
		return "All " + passed
	}
	return passed
}

func filesAre(n int) string {
	if n == 1 {
		return "1 file is"
	}
	return view.Count(n, "file") + " are"
}

func filesMatch(n int) string {
	if n == 1 {
		return "1 file matches"
	}
	return view.Count(n, "file") + " match"
}
