package curl

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// The options that Parse knows. Each has its long name, after its letter if it has one.
const (
	shapingSwitches = "G:get I:head g:globoff path-as-is"
	shapingValued   = "X:request H:header d:data data-ascii data-binary data-raw data-urlencode json F:form " +
		"form-string url url-query u:user oauth2-bearer A:user-agent e:referer b:cookie r:range"

	// These concern the connection, or what curl does with the answer.
	idleSwitches = "s:silent S:show-error v:verbose i:include show-headers L:location location-trusted " +
		"k:insecure f:fail fail-with-body compressed 0:http1.0 http1.1 http2 http2-prior-knowledge http3 " +
		"4:ipv4 6:ipv6 N:no-buffer #:progress-bar no-progress-meter O:remote-name J:remote-header-name " +
		"q:disable basic tlsv1.2 tlsv1.3 no-keepalive"
	idleValued = "o:output w:write-out D:dump-header c:cookie-jar m:max-time connect-timeout max-redirs limit-rate " +
		"retry retry-delay retry-max-time trace trace-ascii stderr cacert"
)

var errFile = errors.New("it names a file, which an import never reads; put the content in its place")

func refuseFile(string) ([]byte, error) { return nil, errFile }

// lookUp finds an option by its spelling, as -d or --data.
func lookUp(spelling string) (name string, valued bool, err error) {
	for i, list := range []string{shapingSwitches, shapingValued, idleSwitches, idleValued} {
		for option := range strings.FieldsSeq(list) {
			letter, name, short := strings.Cut(option, ":")
			if !short {
				name = letter
			}
			if spelling == "--"+name || short && spelling == "-"+letter {
				return name, i%2 == 1, nil
			}
		}
	}
	return "", false, fmt.Errorf("the option %.40q is not supported, and may change the request; take it out", spelling)
}

func (t *transfer) readOptions(words []string) error {
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		if word == "--" {
			t.urls = append(t.urls, words...)
			return nil
		} else if !strings.HasPrefix(word, "-") || word == "-" {
			t.urls = append(t.urls, word)
			continue
		}
		for word != "" {
			var err error
			if word, words, err = t.readOption(word, words); err != nil {
				return err
			}
		}
	}
	return nil
}

// readOption applies the first option in word, which may be a cluster such as
// -sXPOST. It returns what is left of the cluster, and of the words after it.
func (t *transfer) readOption(word string, words []string) (cluster string, rest []string, err error) {
	spelling, value, attached := word[:2], word[2:], len(word) > 2
	if spelling == "--" {
		spelling, value, attached = strings.Cut(word, "=")
	}
	name, valued, err := lookUp(spelling)
	switch {
	case err != nil:
		return "", nil, err
	case !valued && attached && len(spelling) > 2:
		return "", nil, fmt.Errorf("%s takes no value", spelling)
	case !valued && attached:
		cluster, value = "-"+value, ""
	case valued && !attached && len(words) == 0:
		return "", nil, fmt.Errorf("%s lacks its value", spelling)
	case valued && !attached:
		value, words = words[0], words[1:]
	}
	if err := t.apply(name, value); err != nil {
		return "", nil, fmt.Errorf("%s: %w", spelling, err)
	}
	return cluster, words, nil
}

func (t *transfer) apply(name, value string) error {
	switch name {
	case "get":
		t.dataInQuery = true
	case "head":
		t.head = true
	case "globoff":
		t.globOff = true
	case "path-as-is":
		t.pathAsIs = true
	case "request":
		t.method = value
	case "url":
		t.urls = append(t.urls, value)
	case "header":
		return t.addHeader(value)
	case "form", "form-string":
		return t.addPart(value, name == "form-string")
	case "data", "data-ascii", "data-binary", "data-raw", "data-urlencode", "json":
		return t.addData(name, value)
	case "url-query":
		return t.addQuery(value)
	default:
		return t.imply(name, value)
	}
	return nil
}

// imply handles the options that stand for a header.
func (t *transfer) imply(name, value string) error {
	switch name {
	case "user":
		if !strings.Contains(value, ":") {
			return errors.New("curl would ask for the password; write it as user:password")
		}
		t.implied.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(value)))
	case "oauth2-bearer":
		t.implied.Set("Authorization", "Bearer "+value)
	case "user-agent":
		t.implied.Set("User-Agent", value)
	case "referer":
		t.implied.Set("Referer", strings.TrimSuffix(value, ";auto"))
	case "range":
		t.implied.Set("Range", "bytes="+value)
	case "cookie":
		if value != "" && !strings.Contains(value, "=") {
			return errFile
		}
		if value = strings.Trim(value, ";"); value != "" {
			t.cookies = append(t.cookies, value)
		}
	}
	return nil
}

func (t *transfer) addHeader(value string) error {
	lines, err := HeaderLines([]string{value}, refuseFile)
	if len(lines) == 0 {
		return err
	}
	header, err := ParseHeader(lines[0])
	if err != nil {
		return err
	}
	if header.Omit {
		t.removed = append(t.removed, header.Name)
	}
	header.AddTo(t.header)
	return nil
}

func (t *transfer) addQuery(value string) (err error) {
	piece, raw := strings.CutPrefix(value, "+")
	if !raw {
		piece, err = urlEncode(value)
	}
	t.query = append(t.query, piece)
	return err
}

func (t *transfer) addData(name, value string) (err error) {
	t.hasData = true
	switch name {
	case "data-raw":
		t.data.AddRaw(value)
	case "data-urlencode":
		value, err = urlEncode(value)
		t.data.AddRaw(value)
	case "json": // its pieces are joined with nothing between
		if _, named := NamedFile(value); named {
			return errFile
		}
		t.implied.Set("Content-Type", "application/json")
		t.implied.Set("Accept", "application/json")
		t.data = append(t.data, value...)
	default:
		err = t.data.Add(value, refuseFile)
	}
	return err
}

// urlEncode reads content, =content or name=content.
func urlEncode(value string) (string, error) {
	name, content, named := strings.Cut(value, "=")
	switch {
	case !named && strings.Contains(value, "@"):
		return "", errFile
	case !named:
		return url.QueryEscape(value), nil
	case name == "":
		return url.QueryEscape(content), nil
	}
	return name + "=" + url.QueryEscape(content), nil
}

func (t *transfer) addPart(text string, literal bool) error {
	name, value, found := strings.Cut(text, "=")
	quoted := len(value) > 1 && value[0] == '"' && value[len(value)-1] == '"'
	switch {
	case !found:
		return errors.New("write a field as name=value")
	case literal:
	case strings.HasPrefix(value, "@") || strings.HasPrefix(value, "<"):
		return errFile
	case quoted:
		value = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(value[1 : len(value)-1])
	case strings.Contains(value, ";") || strings.HasPrefix(value, "("):
		return errors.New("a field's type, file name and parts are not supported; for plain text use --form-string")
	default:
		value = strings.TrimSpace(value)
	}
	t.form = append(t.form, field{name, value})
	return nil
}
