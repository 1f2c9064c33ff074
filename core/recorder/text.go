package recorder

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/trustbench/trustbench/core/scenario"
)

// text writes a recorded scenario as a person would. The TOML library would put
// each file on one line.
func text(s *scenario.Scenario) string {
	var b strings.Builder
	fmt.Fprintf(&b, "title = %s\n", quote(s.Title))
	if len(s.Inputs) > 0 {
		b.WriteString("\n# Keep these files beside this one.\ninputs = [\n")
		for _, name := range s.Inputs {
			fmt.Fprintf(&b, "  %s,\n", quote(name))
		}
		b.WriteString("]\n")
	}
	for _, step := range s.Steps {
		fmt.Fprintf(&b, "\n[[step]]\nsay = %s\n", quoteText(step.Say))
		writeContents(&b, "write.", step.Write)
		writeContents(&b, "rot.", step.Rot)
		fmt.Fprintf(&b, "run = %s\n", quoteText(step.Run))
		claims := make([]string, len(step.Expect))
		for i, claim := range step.Expect {
			claims[i] = quote(claim.Path) + " = " + string(claim.Value)
		}
		if len(claims) > 0 {
			fmt.Fprintf(&b, "expect = { %s }\n", strings.Join(claims, ", "))
		}
	}
	if len(s.Files) > 0 {
		b.WriteString("\n[files]\n")
		writeContents(&b, "", s.Files)
	}
	return b.String()
}

func writeContents(b *strings.Builder, prefix string, contents scenario.Contents) {
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		fmt.Fprintf(b, "%s%s = %s\n", prefix, quote(name), quoteText(contents[name]))
	}
}

func quote(s string) string { return `"` + strings.ReplaceAll(escape(s), "\n", `\n`) + `"` }

// quoteText keeps lines as lines, and uses a literal string where that saves escapes.
func quoteText(s string) string {
	literal := strings.ContainsAny(s, `"\`) && !strings.ContainsFunc(s, unseen) && !strings.Contains(s, "'''")
	switch lines := strings.Contains(s, "\n"); {
	case literal && lines:
		return "'''\n" + s + "'''"
	case lines:
		return `"""` + "\n" + escape(s) + `"""`
	case literal && !strings.Contains(s, "'"):
		return "'" + s + "'"
	case literal && !strings.HasPrefix(s, "'"):
		return "'''" + s + "'''"
	}
	return quote(s)
}

// unseen reports whether TOML forbids a character, or an editor might drop it.
func unseen(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\ufeff' }

func escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\r':
			b.WriteString(`\r`)
		case unseen(r):
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
