package rules_test

import (
	"encoding/binary"
	"errors"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/trustbench/trustbench/scheduling/rules"
)

func TestFaultsNameTheirPlace(t *testing.T) {
	// The faulty rule stands between two right ones, and its head is line 4.
	between := func(lines string) string {
		return "[[content]]\npath = '/a'\nlevel = 1\n[[content]]\n" + lines + "\n[[content]]\npath = '/c'\nlevel = 1\n"
	}
	for text, want := range map[string]string{
		between("level = 1\npth = '/b'"):               `line 6: content rule 2: "pth": unknown key`,
		between("path = '/b'"):                         "line 4: content rule 2: has no level",
		between("level = '1'"):                         `line 5: content rule 2: "level": must be a number`,
		between("level = nan"):                         `line 5: content rule 2: "level": must be a number`,
		between("level = -1"):                          `line 5: content rule 2: "level": must be a number`,
		between("level = 1\nreserve = 1.5"):            `line 6: content rule 2: "reserve": must be a whole number`,
		between("reserve = -1"):                        `line 5: content rule 2: "reserve": must be a whole number`,
		between("reserve = '2'"):                       `line 5: content rule 2: "reserve": must be a whole number`,
		between("reserve = 9999999999"):                `line 5: content rule 2: "reserve": must be a whole number`,
		between("level = 0,5"):                         "line 5: ",
		between("level = 1"):                           "line 6: content rule 3: can never match",
		between("path = '*.png'"):                      `line 5: content rule 2: "path": "*.png" must begin with /`,
		between("path = '/[a'"):                        `line 5: content rule 2: "path": "/[a" is not a glob`,
		between("method = 'GET, PUT'"):                 `line 5: content rule 2: "method": "GET, PUT" is not a method`,
		between("client = '198.18.0.0/33'"):            `line 5: content rule 2: "client": "198.18.0.0/33" is not an address`,
		between("port = 65536"):                        `line 5: content rule 2: "port": "65536" is not a port`,
		between("key = ''"):                            `line 5: content rule 2: "key": must be text`,
		between("key = []"):                            `line 5: content rule 2: "key": lists nothing`,
		between("cookie = 'sid'"):                      `line 5: content rule 2: "cookie": must give a name`,
		between("[content.header]\n'X Y' = 'z'"):       `line 5: content rule 2: "header": "X Y" cannot be`,
		between("proxies = '::1'"):                     `line 5: content rule 2: "proxies": belongs at the top`,
		between("name = 'a+b'"):                        `line 5: content rule 2: "name": must be text`,
		between("name='content-1'\nkey=1\nlevel=1"):    `line 5: content rule 2: "name": "content-1" is already`,
		"\n[weights]\nwait = 2":                        `line 3: weights: "wait": must be a number from 0 to 1`,
		"\nweights = {age = 1}":                        `line 2: weights: "age": unknown key`,
		"\n[[contents]]":                               `line 2: "contents": unknown key`,
		"# nothing":                                    "there are no rules",
		"\n" + strings.Repeat("a.", 400_000) + "a = 1": "line 2: keys and lists are nested",
		"a = " + strings.Repeat("{'}' = ", 100_000):    "line 1: keys and lists are nested",
		between("# " + strings.Repeat("[.", 20) + "\nkey = \"\\\"" + strings.Repeat("{.", 20) + "\""): "line 4: content rule 2: has no level",
		"\nsession = 3":                      `line 2: "session": must be rules`,
		"\nproxies = ['gateway']":            `line 2: "proxies": "gateway" is not an address`,
		strings.Repeat("#", rules.MaxSize+1): "a rules file",

		strings.Repeat("[[content]]\nkey=1\nlevel=1\n[[session]]\nkey=1\nlevel=1\n", 32): "32 content and 32 session rules make 1089 classes",
	} {
		if _, err := rules.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q: %v, want %s", text, err, want)
		}
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	clean := shopText(t)
	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+clean)))
	for name, text := range map[string]string{
		"byte order mark":  "\ufeff" + clean,
		"UTF-16":           string(wide),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"no final newline": strings.TrimSpace(clean),
	} {
		if got, err := rules.Read(strings.NewReader(text)); err != nil || !reflect.DeepEqual(got, parse(t, clean)) {
			t.Errorf("%s: other rules, or %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(shopText(f), "/pay/%2e./x?y", "198.18.0.1, ::1")
	f.Add("session = [{level = 1, path = '/{a,b}/**'}]", "http://h/a", `sid="`)
	f.Fuzz(func(t *testing.T, text, target, header string) {
		r, err := rules.Parse(text)
		if fault, ok := errors.AsType[*rules.Error](err); ok && fault.Problem != "" && !strings.Contains(fault.Problem, "\n") {
			return
		} else if err != nil {
			t.Fatalf("not one clear line: %q", err)
		}
		request := from("198.19.0.1", header)
		request.Method, request.Target, request.Header["Cookie"] = http.MethodPost, target, []string{header}
		class := r.Classes()[r.Classify(&request)]
		content, session := r.Matching(&request)
		if class.Content != append(content, rules.Rule{})[0].Level || class.Session != append(session, rules.Rule{})[0].Level {
			t.Errorf("class %v, but the matches are %v and %v", class, content, session)
		}
	})
}
