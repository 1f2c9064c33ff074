package rules

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/internal/input"
)

// table is a TOML table as the parser gives it. Decoding into structs would be
// shorter, but the parser then names the wrong line for all but a list's last rule.
type table = map[string]any

// Read reads a rules file. A fault in its text is an [*Error].
func Read(r io.Reader) (*Rules, error) {
	text, err := ReadText(r)
	if err != nil {
		return nil, err
	}
	return Parse(text)
}

// ReadText returns the text of a rules file, unchecked, for an editor.
func ReadText(r io.Reader) (string, error) {
	text, err := input.ReadText(r, MaxSize, "a rules file")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), err
}

// Parse reads the text of a rules file. Its error is an [*Error].
func Parse(text string) (*Rules, error) {
	if line := input.DeepTOML(text); line > 0 {
		return nil, &Error{Line: line, Problem: input.TooDeep}
	}
	var file table
	if _, err := toml.Decode(text, &file); err != nil {
		var syntax toml.ParseError
		errors.As(err, &syntax)
		return nil, &Error{Line: syntax.Position.Line, Problem: syntax.Message, Syntax: true}
	}
	if len(file) == 0 {
		return nil, &Error{Problem: "there are no rules and no weights"}
	}
	rules := None()
	if f := rules.fill(file); f != nil {
		return nil, f.locate(text)
	}
	return rules, nil
}

func (r *Rules) fill(file table) *fault {
	var paths pathReader
	var content, session []Rule
	for _, key := range slices.Sorted(maps.Keys(file)) {
		var f *fault
		switch value := file[key]; key {
		case "weights":
			f = r.readWeights(value)
		case "content":
			content, f = r.readList(key, value, &paths)
		case "session":
			session, f = r.readList(key, value, &paths)
		case "proxies":
			var err error
			r.proxies, err = readRanges(value)
			f = place{}.fault(key, err)
		default:
			f = place{}.fault(key, unknown("proxies, weights, content and session"))
		}
		if f != nil {
			return f
		}
	}
	if classes := (len(content) + 1) * (len(session) + 1); classes > maxClasses {
		return place{}.fault("", fmt.Errorf("%d content and %d session rules make %d classes, and the limit is %d; "+
			"a rule can list many values", len(content), len(session), classes, maxClasses))
	}
	r.content, r.session = newIndex(content), newIndex(session)
	if len(r.proxies) > 0 {
		r.headers = append(r.headers, "X-Forwarded-For")
	}
	slices.Sort(r.columns)
	slices.Sort(r.headers)
	r.columns, r.headers = slices.Compact(r.columns), slices.Compact(r.headers)
	return r.checkNames()
}

func (r *Rules) readWeights(value any) *fault {
	weights, ok := value.(table)
	if !ok {
		return place{}.fault("weights", errors.New("must be a table, headed [weights]"))
	}
	fields := map[string]*float64{"content": &r.weights.Content, "session": &r.weights.Session, "wait": &r.weights.Wait}
	for _, key := range slices.Sorted(maps.Keys(weights)) {
		err := unknown("content, session and wait")
		if field := fields[key]; field != nil {
			*field, err = readNumber(weights[key], 1)
		}
		if err != nil {
			return place{table: "weights"}.fault(key, err)
		}
	}
	return nil
}

func (r *Rules) readList(name string, value any, paths *pathReader) ([]Rule, *fault) {
	var list []Rule
	for i, item := range items(value) {
		at := place{table: name, rule: i + 1}
		fields, ok := item.(table)
		if !ok {
			return nil, place{}.fault(name, fmt.Errorf("must be rules, each headed [[%s]]", name))
		}
		rule, f := r.readRule(at, fields, paths)
		if f != nil {
			return nil, f
		}
		if i > 0 && len(list[i-1].conditions) == 0 {
			return nil, at.fault("",
				errors.New("can never match, since the rule before it has no condition and takes every request"))
		}
		list = append(list, rule)
	}
	return list, nil
}

func (r *Rules) readRule(at place, fields table, paths *pathReader) (Rule, *fault) {
	rule := Rule{Name: fmt.Sprintf("%s-%d", at.table, at.rule)}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		var err error
		switch value := fields[key]; key {
		case "name":
			rule.Name, err = readName(value)
		case "level":
			rule.Level, err = readNumber(value, MaxLevel)
		case "reserve":
			rule.Reserve, err = readReserve(value)
		default:
			var conditions []condition
			conditions, err = readConditions(key, value, paths)
			rule.conditions = append(rule.conditions, conditions...)
		}
		if err != nil {
			return rule, at.fault(key, err)
		}
	}
	if fields["level"] == nil {
		return rule, at.fault("", errors.New("has no level"))
	}
	// Subjects are numbered from the cheapest to test to the dearest.
	slices.SortStableFunc(rule.conditions, func(a, b condition) int { return int(a.subject - b.subject) })
	for i, c := range rule.conditions {
		switch c.subject {
		case urlPath:
			rule.path = &rule.conditions[i]
		case column:
			r.columns = append(r.columns, c.name)
		case header:
			r.headers = append(r.headers, c.name)
		case cookie:
			r.headers = append(r.headers, "Cookie")
		default:
		}
	}
	return rule, nil
}

func readName(value any) (string, error) {
	name, _ := value.(string)
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r == '+' || unicode.IsControl(r) }) {
		return "", errors.New("must be text in quotes, on one line and with no +")
	}
	return name, nil
}

// checkNames makes sure that no two classes have one name.
func (r *Rules) checkNames() *fault {
	taken := map[string]bool{Unmatched: true}
	for i, rule := range slices.Concat(r.content.rules, r.session.rules) {
		at := place{table: "content", rule: i + 1}
		if i >= len(r.content.rules) {
			at = place{table: "session", rule: i + 1 - len(r.content.rules)}
		}
		if taken[rule.Name] {
			return at.fault("name", fmt.Errorf("%q is already the name of a class", rule.Name))
		}
		taken[rule.Name] = true
	}
	return nil
}

func unknown(known string) error { return errors.New("unknown key; the keys here are " + known) }
