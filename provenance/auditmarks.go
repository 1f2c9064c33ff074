package provenance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// The points of traceability that are for the copyright. The rest are for a DNA
// that a trusted signer vouches for.
const copyrightPoints = 10

// A marker marks objects one by one, and merges the findings that they share so
// that a folder's list stays short enough to read.
type marker struct {
	findings            []Finding
	shared              map[Finding]int // how many objects have a finding, its path aside
	unlinked, untrusted faultSearch
}

// markObjects marks the three parts that need only the log.
func markObjects(n *history.Node, trusted []PublicKey) *AuditReport {
	var objects []*Version
	n.EachCurrent(func(v *Version) { objects = append(objects, v) })
	slices.SortFunc(objects, byPath)
	signers := map[ID]bool{}
	for _, key := range trusted {
		signers[key.Fingerprint()] = true
	}
	m := marker{
		shared:    map[Finding]int{},
		unlinked:  newFaultSearch(func(v *Version) bool { return contradiction(v) != "" }),
		untrusted: newFaultSearch(func(v *Version) bool { return !signers[v.Signer] }),
	}
	var sum Marks
	for _, v := range objects {
		sum.Linkability += m.linkability(v)
		sum.Traceability += m.signature(v)
	}
	for _, alike := range groupByMetadata(objects) {
		sum.Traceability += alike.count * m.copyright(alike)
		sum.Understandability += alike.count * m.understandability(alike)
	}
	for i, f := range m.findings {
		f.Path = ""
		m.findings[i].Others = m.shared[f] - 1
	}
	count := len(objects)
	mean := Marks{Linkability: sum.Linkability / count, Traceability: sum.Traceability / count,
		Understandability: sum.Understandability / count}
	return &AuditReport{Marks: mean, Objects: count, Findings: m.findings}
}

// A group is some objects that are marked as one, and named by the first.
type group struct {
	first *Version
	count int
}

// groupByMetadata spares a large folder the marking of the same fields again and again.
func groupByMetadata(objects []*Version) (groups []group) {
	places := map[Metadata]int{}
	for _, v := range objects {
		i, known := places[v.Metadata]
		if !known {
			i, groups = len(groups), append(groups, group{first: v})
			places[v.Metadata] = i
		}
		groups[i].count++
	}
	return groups
}

func (m *marker) find(g group, f Finding) {
	if m.shared[f] += g.count; m.shared[f] == g.count {
		f.Path = g.first.Path
		m.findings = append(m.findings, f)
	}
}

func (m *marker) linkability(v *Version) int {
	bad := m.unlinked.first(v)
	if bad == nil {
		return PartPoints
	}
	detail := fmt.Sprintf("the step with the DNA %s %s; get a sound chain from its signer, %s",
		bad.DNA(), contradiction(bad), bad.Signer)
	m.find(group{v, 1}, Finding{Problem: Problem{Kind: Unlinked, Detail: detail}, Part: Linkability})
	return 0
}

// A faultSearch finds a faulty version in an ancestry. It remembers its answers,
// so objects that share their past do not each pay for it.
type faultSearch struct {
	faulty func(*Version) bool
	found  map[*Version]*Version
}

func newFaultSearch(faulty func(*Version) bool) faultSearch {
	return faultSearch{faulty, map[*Version]*Version{}}
}

// first returns the earliest faulty one of v and its ancestors, or nil.
func (s faultSearch) first(v *Version) *Version {
	if len(v.Parents) == 0 && !s.faulty(v) { // as most are, and not worth remembering
		return nil
	}
	bad, known := s.found[v]
	if known {
		return bad
	}
	for _, parent := range v.Parents {
		if bad == nil {
			bad = s.first(parent)
		}
	}
	if bad == nil && s.faulty(v) {
		bad = v
	}
	s.found[v] = bad
	return bad
}

// contradiction says how a step's digits disagree with its parents, if they do.
// A signature shows who claimed the digits, not that they are right.
func contradiction(v *Version) string {
	for _, digit := range []change.Digit{v.ContentDigit, v.MetadataDigit} {
		if (digit == change.Create) != (len(v.Parents) == 0) || (digit == change.Merge) != (len(v.Parents) > 1) {
			return fmt.Sprintf("has the digit %d (%v) while its parents number %d", digit, digit, len(v.Parents))
		}
	}
	if len(v.Parents) != 1 {
		return ""
	}
	parent := v.Parents[0]
	same := v.Hash == parent.Hash && v.Kind == parent.Kind
	// Removing an empty file, or extracting every line, deletes nothing.
	takesAll := v.Event == Removed || v.Event == Extracted
	switch {
	case same != (v.ContentDigit == change.Unchanged) && !takesAll:
		return fmt.Sprintf("has the content digit %d (%v), which the two hashes contradict", v.ContentDigit,
			v.ContentDigit)
	case v.ContentDigit == change.Insert && v.Size < parent.Size,
		v.ContentDigit == change.Delete && v.Size > parent.Size:
		return fmt.Sprintf("has the content digit %d (%v), yet went from %d bytes to %d", v.ContentDigit,
			v.ContentDigit, parent.Size, v.Size)
	case v.MetadataDigit == change.Unchanged && v.Metadata != parent.Metadata:
		return "calls its metadata unchanged, yet the fields differ"
	}
	return ""
}

// signature marks the share of traceability that is for the DNA.
func (m *marker) signature(v *Version) int {
	f := Finding{Problem: Problem{Kind: UnknownSigner}, Part: Traceability}
	switch stranger := m.untrusted.first(v); {
	case stranger != nil:
		f.Detail = "an ancestor is signed by " + stranger.Signer.String() +
			", a key that is not trusted; check it with its holder, and trust it"
	case v.Scheme() == Paper:
		f.Detail = "its DNA has the paper's scheme, which anyone can forge; record a copy under the signed scheme"
	default:
		return PartPoints - copyrightPoints
	}
	m.find(group{v, 1}, f)
	return 0
}

func (m *marker) copyright(g group) int {
	if m.stated(g, Traceability, "copyright", g.first.Metadata.Copyright) {
		return copyrightPoints
	}
	return 0
}

func (m *marker) understandability(g group) int {
	valid, fields := 0, g.first.Metadata.Semantic()
	for _, field := range fields {
		if m.stated(g, Understandability, field.Name, field.Value) {
			valid++
		}
	}
	return PartPoints * valid / len(fields)
}

// stated reports whether a field is present and valid.
func (m *marker) stated(g group, part AuditPart, name, value string) bool {
	f := Finding{Part: part, Field: name}
	switch value = strings.TrimSpace(value); {
	case value == "":
		f.Kind, f.Detail = Unstated, fmt.Sprintf("%q is not stated", name)
	case record.IsPlaceholder(value):
		f.Kind, f.Detail = Invalid, fmt.Sprintf("%q holds only a placeholder", name)
	case name == "when" && !IsDateOrSpan(value):
		f.Kind, f.Detail, f.Example = Invalid, `"when" is not a date`, "2026-03-14, 2026-03 or 2024/2026"
	default:
		return true
	}
	m.find(g, f)
	return false
}
