package scenario

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/internal/film"
)

// Text writes the scenario as a person would, for [Read] to read back. The TOML
// library would put each file on one line.
func (s *Scenario) Text() string {
	var b strings.Builder
	writeText(&b, "title", s.Title)
	writeText(&b, "summary", s.Summary)
	writeText(&b, "lab", s.Lab)
	writeKey(&b, "order", s.Order != 0, strconv.Itoa(s.Order))
	writeKey(&b, "packed", s.Packed, "true")
	writeText(&b, "data_sum", s.DataSum)
	if len(s.Inputs) > 0 {
		b.WriteString("\n# Keep these files beside this one.\ninputs = [\n")
		for _, name := range s.Inputs {
			fmt.Fprintf(&b, "  %s,\n", quote(name))
		}
		b.WriteString("]\n")
	}
	for _, step := range s.Steps {
		step.writeTo(&b)
	}
	if len(s.Files) > 0 {
		b.WriteString("\n[files]\n")
		writeContents(&b, "", s.Files)
	}
	return b.String()
}

func (s Step) writeTo(b *strings.Builder) {
	b.WriteString("\n[[step]]\n")
	writeText(b, "say", s.Say)
	writeText(b, "ask", s.Ask)
	writeKey(b, "choices", len(s.Choices) > 0, "["+joined(s.Choices, quote)+"]")
	writeKey(b, "answer", s.Answer != 0, strconv.Itoa(s.Answer))
	writeText(b, "explain", s.Explain)
	writeKey(b, "focus", len(s.Focus) > 0, "["+joined(s.Focus, quote)+"]")
	writeKey(b, "pause_at", len(s.PauseAt) > 0, "["+joined(s.PauseAt, momentText)+"]")
	writeContents(b, "write.", s.Write)
	writeContents(b, "rot.", s.Rot)
	writeText(b, "run", s.Run)
	writeKey(b, "task", s.Task, "true")
	writeText(b, "goal", s.Goal)
	writeText(b, "hint", s.Hint)
	writeKey(b, "allow", len(s.Allow) > 0, "["+joined(s.Allow, quote)+"]")
	writeText(b, "solution", s.Solution)
	writeKey(b, "expect", len(s.Expect) > 0, "{ "+joined(s.Expect, Expectation.text)+" }")
}

func writeKey(b *strings.Builder, key string, set bool, value string) {
	if set {
		fmt.Fprintf(b, "%s = %s\n", key, value)
	}
}

func writeText(b *strings.Builder, key, text string) { writeKey(b, key, text != "", QuoteText(text)) }

func joined[T any](items []T, text func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = text(item)
	}
	return strings.Join(words, ", ")
}

func momentText(m film.Moment) string {
	if m.Mark != "" {
		return quote(m.Mark)
	}
	return numberText(m.Reading)
}

// numberText gives an exponent to a whole number that TOML's integers may not hold.
func numberText(n float64) string {
	if math.Abs(n) >= math.MaxInt64 {
		return strconv.FormatFloat(n, 'e', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func (e Expectation) text() string {
	if e.Value != nil {
		return quote(e.Path) + " = " + valueText(gjson.ParseBytes(e.Value))
	}
	var ends []string
	if !math.IsInf(e.Min, -1) {
		ends = append(ends, "min = "+numberText(e.Min))
	}
	if !math.IsInf(e.Max, 1) {
		ends = append(ends, "max = "+numberText(e.Max))
	}
	return quote(e.Path) + " = { " + strings.Join(ends, ", ") + " }"
}

// valueText writes a JSON value as TOML.
func valueText(value gjson.Result) string {
	switch {
	case value.Type == gjson.String:
		return quote(value.Str)
	case value.Type == gjson.Number:
		return numberText(value.Num)
	case value.IsArray():
		return "[" + joined(value.Array(), valueText) + "]"
	case value.IsObject():
		var pairs []string
		for key, item := range value.ForEach {
			pairs = append(pairs, quote(key.Str)+" = "+valueText(item))
		}
		return "{ " + strings.Join(pairs, ", ") + " }"
	}
	return value.Raw
}

func writeContents(b *strings.Builder, prefix string, contents Contents) {
	for _, name := range contents.paths() {
		fmt.Fprintf(b, "%s%s = %s\n", prefix, quote(name), QuoteText(contents[name]))
	}
}

func quote(s string) string { return `"` + strings.ReplaceAll(escape(s), "\n", `\n`) + `"` }

// QuoteText writes a TOML string. It keeps lines as lines, and uses a literal string where that saves escapes.
func QuoteText(s string) string {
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
