package mask

import (
	"encoding/json"
	"regexp"
	"strings"
)

// A sign is a way to know a credential in any text. It is the pattern's last group.
type sign struct {
	mark    string // which every match holds, so that most text is spared the pattern
	pattern *regexp.Regexp
	named   bool           // the first group is a name, which must be a [Secret]
	unless  *regexp.Regexp // matches what only looks like a credential
}

var (
	ordinaryWord  = regexp.MustCompile(`^[A-Za-z][a-z]{0,13}\.?$`) // as in "bearer certificates"
	portThenField = regexp.MustCompile(`^\d{2,5}[&,;]`)            // as in "http://host:80&mail=a@b"
)

// shapes give a credential away by themselves.
var shapes = []sign{
	{mark: "earer ", pattern: regexp.MustCompile(`\b[Bb]earer +([\w.~+/=-]{12,})`), unless: ordinaryWord},
	{mark: "eyJ", pattern: regexp.MustCompile(`(eyJ[\w-]{8,}\.[\w.-]{8,})`)}, // a JSON Web Token
	{mark: "://", pattern: regexp.MustCompile(`://[^/?#:\s"'<>]*:([^/?#\s"'<>]+)@`), unless: portThenField},
	{mark: "xox", pattern: regexp.MustCompile(`\b(xox[a-z]-[\w-]{10,})`)},               // Slack
	{mark: "/services/T", pattern: regexp.MustCompile(`/services/T\w+/B\w+/(\w{16,})`)}, // a webhook of Slack
	{mark: "/webhooks/", pattern: regexp.MustCompile(`/webhooks/\d+/([\w-]{32,})`)},     // and of Discord
	{mark: "/bot", pattern: regexp.MustCompile(`/bot(\d+:[\w-]{20,})`)},                 // Telegram
	{mark: "gh", pattern: regexp.MustCompile(`\b(gh[opsur]_\w{30,})`)},                  // GitHub
	{mark: "k_", pattern: regexp.MustCompile(`\b([rs]k_(?:live|test)_\w{10,})`)},        // Stripe
}

// labels are how bodies other than JSON and forms put a name to a value.
var labels = []sign{
	{named: true, mark: "form-data", pattern: regexp.MustCompile(`(?i)form-data; name="?([^"\s]*)"?\r?\n\r?\n([^\r\n]*)`)},
	{named: true, mark: "</", pattern: regexp.MustCompile(`<([\w:.-]+)(?:\s[^<>]*)?>([^<]+)<`)},          // XML
	{named: true, mark: `"`, pattern: regexp.MustCompile(`([\w-]+)"?\s*[:=]\s*"((?:[^"\\]|\\.)*)"`)},     // GraphQL, TOML, an attribute
	{named: true, mark: `"`, pattern: regexp.MustCompile(`"([\w-]+)"\s*:\s*(-?\d+)`)},                    // JSON with a comment
	{named: true, mark: ": ", pattern: regexp.MustCompile(`(?m)^[ \t-]*([\w-]+): +([^"\s{\[][^\r\n]*)`)}, // YAML
}

func (hide hider) signs(signs []sign, text string) string {
	for _, s := range signs {
		if strings.Contains(text, s.mark) {
			text = hide.sign(s, text)
		}
	}
	return text
}

func (hide hider) sign(s sign, text string) string {
	var out strings.Builder
	done := 0
	for _, at := range s.pattern.FindAllStringSubmatchIndex(text, -1) {
		start, end := at[len(at)-2], at[len(at)-1]
		if s.named && !Secret(text[at[2]:at[3]]) || s.unless != nil && s.unless.MatchString(text[start:end]) {
			continue
		}
		out.WriteString(text[done:start])
		out.WriteString(hide(text[start:end]))
		done = end
	}
	return out.String() + text[done:]
}

// maxDepth bounds how often one text is looked for within another, as JSON in a
// URL in JSON. Whatever lies deeper is hidden whole.
const maxDepth = 6

// text hides the credentials in a body, or in a value that may be one in its turn.
func (hide hider) text(text string, depth int) string {
	switch {
	case depth > maxDepth:
		return hide(text)
	case strings.ContainsAny(text, "{[") && jsonStart.MatchString(text):
		if json.Valid([]byte(text)) {
			return hide.json(text, depth)
		}
		return hide.signs(labels, hide.json(text, depth)) // one stray quote puts the walk out of step
	}
	return hide.parameters(hide.signs(labels, hide.signs(shapes, text)), depth)
}

// jsonStart tells JSON from GraphQL, which quotes no name, and from an INI file's [section].
var jsonStart = regexp.MustCompile(`^\s*(\{\s*"|\[\s*([\[{"\d-]|true|false|null))`)
