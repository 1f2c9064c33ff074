package provenance

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/trustbench/trustbench/provenance/change"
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
func markObjects(n *node, trusted []PublicKey) *AuditReport {
	var objects []*Version
	n.eachCurrent(func(v *Version) { objects = append(objects, v) })
	slices.SortFunc(objects, byPath)
	signers := map[ID]bool{}
	for _, key := range trusted {
		signers[key.Fingerprint()] = true
	}
	m := marker{
		shared:    map[Finding]int{},
		unlinked:  newFaultSearch(func(v *Version) bool { return v.contradiction() != "" }),
		untrusted: newFaultSearch(func(v *Version) bool { return !signers[v.Signer] }),
	}
	var sum Marks
	for _, v := range objects {
		sum.Linkability += m.linkability(v)
		sum.Traceability += m.traceability(v)
		sum.Understandability += m.understandability(v)
	}
	for i, f := range m.findings {
		f.Path = ""
		if others := m.shared[f] - 1; others > 0 {
			m.findings[i].Detail += fmt.Sprintf(" (and likewise for %d more)", others)
		}
	}
	count := len(objects)
	mean := Marks{Linkability: sum.Linkability / count, Traceability: sum.Traceability / count, Understandability: sum.Understandability / count}
	return &AuditReport{Marks: mean, Objects: count, Findings: m.findings}
}

func (m *marker) find(v *Version, part AuditPart, kind ProblemKind, detail string) {
	f := Finding{Problem{Kind: kind, Detail: detail}, part}
	if m.shared[f]++; m.shared[f] == 1 {
		f.Path = v.Path
		m.findings = append(m.findings, f)
	}
}

func (m *marker) linkability(v *Version) int {
	bad := m.unlinked.first(v)
	if bad == nil {
		return PartPoints
	}
	m.find(v, Linkability, Unlinked, fmt.Sprintf("the step with the DNA %s %s; get a sound chain from its signer, %s", bad.DNA(), bad.contradiction(), bad.Signer))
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
func (v *Version) contradiction() string {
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
		return fmt.Sprintf("has the content digit %d (%v), which the two hashes contradict", v.ContentDigit, v.ContentDigit)
	case v.ContentDigit == change.Insert && v.Size < parent.Size, v.ContentDigit == change.Delete && v.Size > parent.Size:
		return fmt.Sprintf("has the content digit %d (%v), yet went from %d bytes to %d", v.ContentDigit, v.ContentDigit, parent.Size, v.Size)
	case v.MetadataDigit == change.Unchanged && v.Metadata != parent.Metadata:
		return "calls its metadata unchanged, yet the fields differ"
	}
	return ""
}

func (m *marker) traceability(v *Version) int {
	points := 0
	switch stranger := m.untrusted.first(v); {
	case stranger != nil:
		m.find(v, Traceability, UnknownSigner, fmt.Sprintf("an ancestor is signed by %s, a key that is not trusted; check it with its holder, and trust it", stranger.Signer))
	case v.Scheme() == Signed:
		points += PartPoints - copyrightPoints
	default:
		m.find(v, Traceability, UnknownSigner, "its DNA has the paper's scheme, which anyone can forge; record a copy under the signed scheme")
	}
	if m.stated(v, Traceability, metadataField{"copyright", &v.Metadata.Copyright}) {
		points += copyrightPoints
	}
	return points
}

func (m *marker) understandability(v *Version) int {
	valid, fields := 0, 0
	for _, field := range v.Metadata.fields() {
		if field.value == &v.Metadata.Copyright {
			continue
		}
		if fields++; m.stated(v, Understandability, field) {
			valid++
		}
	}
	return PartPoints * valid / fields
}

// stated reports whether a field is present and valid.
func (m *marker) stated(v *Version, part AuditPart, field metadataField) bool {
	mend := "; record it with --" + field.name
	switch value := strings.TrimSpace(*field.value); {
	case value == "":
		m.find(v, part, Unstated, fmt.Sprintf("%q is not stated%s", field.name, mend))
	case isPlaceholder(value):
		m.find(v, part, Invalid, fmt.Sprintf("%q holds only a placeholder%s", field.name, mend))
	case field.name == "when" && !IsDateOrSpan(value):
		m.find(v, part, Invalid, `"when" is not a date`+mend+", as in 2026-03-14, 2026-03 or 2024/2026")
	default:
		return true
	}
	return false
}

func isPlaceholder(value string) bool {
	word := strings.TrimFunc(strings.ToLower(value), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	return slices.Contains([]string{"", "n/a", "none", "null", "tba", "tbd", "todo", "unknown", "xxx"}, word)
}

// IsDateOrSpan reports whether an audit accepts value as a When: a date, or two
// in order with "/" between them as in ISO 8601.
func IsDateOrSpan(value string) bool {
	first, second, span := strings.Cut(value, "/")
	start, ok := parseDate(first)
	if !ok || !span {
		return ok
	}
	end, ok := parseDate(second)
	return ok && !end.Before(start)
}

// parseDate takes the forms in which day and month cannot be mistaken for each other.
func parseDate(text string) (time.Time, bool) {
	for _, layout := range []string{
		"2006", "2006-01", time.DateOnly, time.DateTime, time.RFC3339,
		"2006-01-02 15:04", "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00",
		"January 2006", "2 January 2006", "January 2, 2006", "Jan 2006", "2 Jan 2006", "Jan 2, 2006",
	} {
		if date, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}
