package trace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A head is the top of a file, and the format that it shows.
type head struct {
	text   string
	lines  []string // that are not empty
	format format
	syntax syntax
	cri    bool
	// objects are the lines of JSON that are in the format.
	objects []members
}

// A syntax is a way to cut lines into fields.
type syntax int

const (
	tableSyntax syntax = iota
	loneSyntax
	logSyntax
	wordSyntax
	w3cSyntax
	jsonSyntax
)

// A candidate is a format, and the lines of a head that are in it.
type candidate struct {
	format  format
	syntax  syntax
	lines   int
	objects []members
}

// newHead takes the format that most lines are in: the output of a container
// holds much else. It returns a head even with an error, for a preview.
func newHead(text string, columns Columns) (*head, error) {
	h := &head{text: text}
	var parts criParts
	for line := range strings.SplitSeq(withLF(text), "\n") {
		_, _, _, isCRI := cutCRI(line)
		if line, _ = parts.join(line); trimLine(line) != "" {
			h.lines, h.cri = append(h.lines, trimLine(line)), h.cri || isCRI
		}
	}
	given := cmp.Or(columns.Time, columns.End)
	candidates, unknown := h.candidates(given)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.lines, a.lines) })
	best, second := candidates[0], candidates[1]
	switch {
	case best.lines > 0 && (best.syntax == jsonSyntax || len(unknown) == 0 || given.Name == ""):
		h.format, h.syntax, h.objects = best.format, best.syntax, best.objects
		bothJSON := best.syntax == jsonSyntax && second.syntax == jsonSyntax
		if bothJSON && 10*second.lines >= best.lines && !given.wanted() {
			return h, columnFault{error: fmt.Errorf("it has the lines of both %s and %s, which may tell of the same "+
				"requests; keep those of one, or name its time", best.format.name, second.format.name)}
		}
	case len(unknown) > 0 && (2*len(unknown) >= len(h.lines) || withoutPrefix(h.lines[0])[0] == '{'):
		return h, h.mapJSON(unknown, columns)
	case len(h.lines) > 0 && isJSONDocument(h.lines[0]):
		return h, errors.New("it is one JSON document, and a log has one object on each line; " +
			"jq -c '.[]' makes that of a list")
	case loneHeader(h.lines) != "":
		h.format, h.syntax = format{name: CSV, start: named(loneHeader(h.lines))}, loneSyntax
	default:
		h.format = format{name: CSV}
	}
	return h, nil
}

func isJSONDocument(first string) bool {
	return first == "{" || first == "[" || strings.HasPrefix(strings.ReplaceAll(first, " ", ""), `[{`)
}

// candidates counts the lines in each format, and returns the objects that are in
// none. If the user has named the time, JSON without it counts for no format.
func (h *head) candidates(time Column) (all []candidate, unknown []members) {
	all = []candidate{{format: w3cFormat(), syntax: w3cSyntax}, {format: logFormat(), syntax: logSyntax}}
	for _, f := range jsonFormats() {
		all = append(all, candidate{format: f, syntax: jsonSyntax})
	}
	for _, f := range textFormats() {
		all = append(all, candidate{format: f, syntax: wordSyntax})
	}
	var log logLine
	var words []string
	for _, line := range h.lines {
		line = strings.ReplaceAll(line, "\u00a0", " ")
		own := line
		if line[0] != '{' && strings.ContainsAny(line, "{#") {
			own = withoutPrefix(line)
		}
		object, isJSON := members{}, own[0] == '{'
		if isJSON {
			var err error
			if object, err = readMembers(own); err != nil {
				continue
			}
		} else {
			words = appendFields(words[:0], line)
		}
		i := slices.IndexFunc(all, func(c candidate) bool {
			switch c.syntax {
			case jsonSyntax:
				return isJSON && c.format.knows(object) && (!time.wanted() || object.has(time.label()))
			case w3cSyntax:
				return strings.HasPrefix(own, fieldsDirective)
			case logSyntax:
				return !isJSON && log.split(line) && !slices.ContainsFunc(all, func(other candidate) bool {
					return other.syntax == wordSyntax && other.format.within(words) != nil // Envoy behind a prefix
				})
			default:
				return !isJSON && c.format.within(words) != nil
			}
		})
		switch {
		case i < 0 && isJSON:
			unknown = append(unknown, object)
		case i >= 0 && isJSON:
			all[i].lines, all[i].objects = all[i].lines+1, append(all[i].objects, object)
		case i >= 0:
			all[i].lines++
		}
	}
	return all, unknown
}

// mapJSON sets the format of JSON lines that no known server wrote.
func (h *head) mapJSON(objects []members, columns Columns) error {
	h.syntax, h.objects = jsonSyntax, objects
	names := memberNames(objects)
	h.format = usualMembers(names)
	h.format.name, h.format.sift = JSON, siftByColumns(columns)
	listed := fmt.Sprintf("its fields are %.200q", strings.Join(names, ", "))
	switch given := cmp.Or(columns.Time, columns.End); {
	case !given.wanted() && slices.Equal(names[:min(len(names), 2)], []string{"log", "stream"}):
		return errors.New("it is Docker's own file, which wraps each of the server's lines; " +
			"docker logs, or jq -j .log, gives those")
	case !given.wanted():
		return columnFault{error: errors.New("these JSON lines are in no known format; " + listed)}
	case placeOf(names, given.label()) < 0:
		return columnFault{error: fmt.Errorf("there is no field %.40q for the time; %s", given.label(), listed)}
	}
	return nil
}

// inOrder reports whether a line may depend on those above it.
func (h *head) inOrder() bool {
	return h.cri || h.syntax == w3cSyntax || h.syntax == loneSyntax || h.format.name == PostgreSQL
}

// newCutter returns a cutter for any syntax but a table's.
func (h *head) newCutter() cutter {
	switch h.syntax {
	case jsonSyntax:
		return new(jsonLine)
	case wordSyntax:
		return &words{format: &h.format}
	case w3cSyntax:
		return new(w3cLine)
	case loneSyntax:
		return &loneColumn{name: h.format.start[0].Name}
	default:
		return new(logLine)
	}
}
