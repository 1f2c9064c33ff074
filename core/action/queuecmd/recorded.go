package queuecmd

import (
	"compress/gzip"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// RepeatableFigures implements [action.Repeatable].
func (*PaperResult) RepeatableFigures() []string { return []string{"classes.*.served"} }

// RepeatableFigures implements [action.Repeatable]. Where clients retry or give up, the result goes by their calls.
func (r *SimResult) RepeatableFigures() []string {
	if r.byCalls {
		return []string{"classes.*.succeeded"}
	}
	return []string{"classes.*.served"}
}

// RepeatableFigures implements [action.Repeatable].
func (r *ReplayResult) RepeatableFigures() []string {
	return append([]string{"requests"}, r.SimResult.RepeatableFigures()...)
}

// RepeatableFigures implements [action.Repeatable].
func (*InspectResult) RepeatableFigures() []string {
	return []string{"format", "requests", "skipped_lines"}
}

// RepeatableFigures implements [action.Repeatable].
func (*CompareResult) RepeatableFigures() []string { return []string{"policies.#"} }

// RepeatableFigures implements [action.Repeatable].
func (*PlanResult) RepeatableFigures() []string { return []string{"workers", "rows.#"} }

// RepeatableFigures implements [action.Repeatable]. The counts are of real requests, and depend on timing.
func (*DemoResult) RepeatableFigures() []string { return []string{"policy", "workers"} }

// Unshareable implements [action.Personal].
func (r *Replay) Unshareable(env *action.Env) error {
	return refuseCredentials(env.Files, r.Rules, r.Traces...)
}

// Unshareable implements [action.Personal].
func (i *Inspect) Unshareable(env *action.Env) error {
	return refuseCredentials(env.Files, i.Rules, i.Traces...)
}

// Unshareable implements [action.Personal].
func (f *SourceFlags) Unshareable(env *action.Env) error {
	return refuseCredentials(env.Files, f.Rules, f.Traces...)
}

// Unshareable implements [action.Personal].
func (d *Demo) Unshareable(env *action.Env) error { return refuseCredentials(env.Files, d.Rules) }

// credentialColumn matches the name of a table's column, of a log's key=value field, of a JSON
// member such as "request_Cookie", or of IIS's cs(Cookie).
var credentialColumn = regexp.MustCompile(
	`(?im)(^|[,;\s{(])"?([\w-]+[_-])?(cookies?|authorization)("?( *[,;\t\r=)]| *$)|" *:)`)

// credentialParameter matches one with a value in the query of a logged URL, where JSON may write & as \u0026.
var credentialParameter = regexp.MustCompile(
	`(?i)([?&]|\\u0026)[\w-]*(token|passw(or)?d|secret|api[_-]?key|signature|session_?id)=[^&\s"]`)

// refuseCredentials refuses a command whose rules or trace hold the values
// of headers. Masking them would change which class a request is in.
func refuseCredentials(sys files.System, rulesFile string, traces ...string) error {
	if listsCredentials(topOf(sys, rulesFile)) {
		return errors.New("its rules list the values of cookies or headers, which may be credentials")
	}
	for _, name := range traces {
		switch top := topOf(sys, name); {
		case credentialColumn.MatchString(top), credentialParameter.MatchString(top):
			return errors.New("its trace holds cookies or other credentials")
		case strings.Contains(top, `"error_severity"`):
			return errors.New("its trace is a database's log, whose statements hold the data that they name")
		}
	}
	return nil
}

func listsCredentials(rulesText string) bool {
	if input.DeepTOML(rulesText) > 0 {
		return false // the command refuses such rules, and so is not recorded
	}
	meta, _ := toml.Decode(rulesText, &struct{}{}) // the same goes for those that do not parse
	for _, key := range meta.Keys() {
		// As in session.cookie.sid and session.header.X-Api-Key.
		if len(key) < 3 {
			continue
		}
		header := strings.EqualFold(key[1], "header") && !mask.Harmless(key[2])
		if header || strings.EqualFold(key[1], "cookie") {
			return true
		}
	}
	return false
}

// topOf returns the start of a text file that may be gzipped, or "" if there is none.
func topOf(sys files.System, name string) string {
	file, err := files.Open(sys, name)
	if err != nil {
		return ""
	}
	defer file.Close()
	var source io.Reader = io.NewSectionReader(file, 0, rules.MaxSize)
	if unzipped, err := gzip.NewReader(io.NewSectionReader(file, 0, rules.MaxSize)); err == nil {
		source = unzipped
	}
	top, _ := io.ReadAll(io.LimitReader(input.Text(source), rules.MaxSize)) // what was read is enough
	return string(top)
}
