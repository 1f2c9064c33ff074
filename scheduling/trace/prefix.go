package trace

import (
	"regexp"
	"strings"
)

// colourPattern matches a terminal's colour, in which Docker Compose may write a container's name.
var colourPattern = regexp.MustCompile(`\x1b\[[\d;]*m`)

// prefixPattern matches what is put before a server's line: a name, by Docker
// Compose; then a time, by Docker or a CRI runtime; or a time and a tag, by syslog.
var prefixPattern = regexp.MustCompile(`^(?:[\w.-]+ +\| +)?` +
	`(?:\d{4}-\d\d-\d\dT\S+ (?:std(?:out|err) [FP] )?|\w{3} +\d+ [\d:]{8} )?(?:[\w.-]+ [\w.-]+(?:\[\d+\])?: )?`)

// withoutPrefix returns the server's own part of a line, or the line if that would leave nothing.
func withoutPrefix(line string) string {
	if own := line[len(prefixPattern.FindString(line)):]; own != "" {
		return own
	}
	return line
}

// cutCRI divides a line of a CRI runtime's log, such as
//
//	2024-02-01T18:17:03.25Z stdout F text
//
// The tag is P, and not F, if the text goes on in the stream's next line.
func cutCRI(line string) (stream int, partial bool, text string, ok bool) {
	_, rest, _ := strings.Cut(line, " ")
	name, rest, _ := strings.Cut(rest, " ")
	tag, text, _ := strings.Cut(rest, " ")
	if name == "stderr" {
		stream = 1
	}
	return stream, tag == "P", text, (name == "stdout" || name == "stderr") && (tag == "P" || tag == "F")
}

// criParts holds, for each stream, the parts of a line that is not yet whole.
type criParts [2][]byte

// join returns the whole line once it is given its last part.
func (p *criParts) join(line string) (whole string, done bool) {
	stream, partial, text, ok := cutCRI(line)
	if !ok || !partial && len(p[stream]) == 0 {
		return line, true
	}
	if len(p[stream]) == 0 {
		text = line
	}
	if len(p[stream]) <= maxLine { // past which it is refused anyway
		p[stream] = append(p[stream], text...)
	}
	if partial {
		return "", false
	}
	whole, p[stream] = string(p[stream]), p[stream][:0]
	return whole, true
}
